"""Reading the tables that users bring: workbooks, CSV, JSON Lines and JSON, gzipped or not."""

from verification.engine.files.file_problems import FileError, Problem
from verification.engine.files.rows import Row
from verification.engine.files.tables import read_rows

__all__ = ["FileError", "Problem", "Row", "read_rows"]
