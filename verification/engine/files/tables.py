"""Tell a table's format from its content, and read it a row at a time."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import IO

from verification.engine.files.delimited import read_delimited
from verification.engine.files.json_rows import read_json_document, read_json_lines
from verification.engine.files.problems import FileError, Problem
from verification.engine.files.rows import Row
from verification.engine.files.streams import MAX_MEGABYTES, lines_of, open_text

_ARRAY = re.compile(r"\s*\[\s*[{\]]")
_OBJECT = re.compile(r'\s*\{\s*["}]')
_OBJECT_LINE = re.compile(r'\{\s*".*\},?\s*$')


def read_rows(
    file: IO[bytes],
    columns: Collection[str],
    *,
    headless: Sequence[str] = (),
    lists: Collection[str] = (),
    max_megabytes: int = MAX_MEGABYTES,
) -> Iterator[Row | FileError]:
    """Each row of a seekable binary file, or what is wrong with that row.

    `columns` are the names that the caller knows, in lower case with underscores. They locate a
    CSV file's header, and headings and JSON keys are matched to them whatever their case. Other
    fields are passed on too. `headless` names the columns of a CSV file that has no header.
    `lists` are the keys under which a JSON document may keep its rows.

    Raises FileError when the file cannot be read any further.
    """
    head, text = open_text(file, max_megabytes)
    opening = [line for line in re.split("[\r\n]+", head, maxsplit=20) if line.strip()][:5]
    if not opening:
        raise FileError(Problem.EMPTY)
    one_a_line = any(map(_OBJECT_LINE.match, opening))
    wrapped = any(f'"{key}"' in head[:5000] for key in lists)
    if _ARRAY.match(head) or (_OBJECT.match(head) and (wrapped or not one_a_line)):
        rows = read_json_document(text, columns, lists)
    elif one_a_line:
        rows = read_json_lines(lines_of(text), columns)
    else:
        rows = read_delimited(head, lines_of(text), columns, headless)
    first = next(rows, None)
    if first is None:
        raise FileError(Problem.EMPTY)
    yield first
    yield from rows
