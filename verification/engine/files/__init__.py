"""Reading the tables that users bring: CSV, JSON Lines and JSON, gzipped or not."""

from verification.engine.files.problems import FileError, Problem
from verification.engine.files.reading import read_rows
from verification.engine.files.rows import Row

__all__ = ["FileError", "Problem", "Row", "read_rows"]
