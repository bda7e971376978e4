"""Tell a table's format from its content, and read it a row at a time."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from typing import IO

from verification.engine.files.delimited import (
    HEADER_WITHIN_LINES,
    SEPARATORS,
    declared_separator,
    has_header,
    read_delimited,
)
from verification.engine.files.file_problems import FileError, Problem
from verification.engine.files.json_rows import read_json_document, read_json_lines
from verification.engine.files.rows import Row
from verification.engine.files.streams import HEAD_BYTES, MAX_MEGABYTES, lines_of, open_text
from verification.engine.files.workbooks import (
    MAX_UNPACKED_MEGABYTES,
    Sheet,
    office_kind,
    read_workbook,
)

WORKBOOKS = ("xlsx", "ods")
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
    if (kind := office_kind(file)) in WORKBOOKS:
        rows = _workbook_rows(read_workbook(file, kind or ""), columns, headless)
    else:
        head, text = open_text(file, max_megabytes)
        rows = read_json(head, text, columns, lists) or read_delimited(
            head, lines_of(text), columns, headless
        )
    first = next(rows, None)
    if first is None:
        raise FileError(Problem.EMPTY)
    yield first
    yield from rows


def read_sheets(file: IO[bytes]) -> list[Sheet]:
    """Every cell of a workbook or a CSV file as it stands, with no search for a header."""
    if (kind := office_kind(file)) in WORKBOOKS:
        return read_workbook(file, kind or "", across=True)
    head, text = open_text(file, MAX_UNPACKED_MEGABYTES)
    opening = head.splitlines()[:HEADER_WITHIN_LINES]
    # The comma comes last, since it may be a decimal comma.
    likeliest = max(reversed(SEPARATORS), key=lambda mark: sum(mark in line for line in opening))
    declared = declared_separator(head)
    try:
        rows = list(
            csv.reader(lines_of(text), delimiter=declared or likeliest, skipinitialspace=True)
        )
    except csv.Error as error:
        raise FileError(Problem.NOT_TEXT) from error
    return [("", rows[1:] if declared else rows)]


def _workbook_rows(
    sheets: list[Sheet], columns: Collection[str], headless: Sequence[str]
) -> Iterator[Row | FileError]:
    """The rows of each sheet that has a header. If none has, the first is read as a CSV file is."""
    texts: list[str] = []
    for _, rows in sheets:
        text = io.StringIO()
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
        texts += filter(str.strip, [text.getvalue()])
    headed = [text for text in texts if has_header(text[:HEAD_BYTES], columns)]
    for whole in headed or texts[:1]:
        yield from read_delimited(whole[:HEAD_BYTES], io.StringIO(whole), columns, headless)


def read_json(
    head: str, text: IO[str], columns: Collection[str] = (), lists: Collection[str] = ()
) -> Iterator[Row | FileError] | None:
    """None if the text is neither JSON nor JSON Lines."""
    opening = [line for line in re.split("[\r\n]+", head, maxsplit=20) if line.strip()][:5]
    if not opening:
        raise FileError(Problem.EMPTY)
    one_a_line = any(map(_OBJECT_LINE.match, opening))
    wrapped = any(f'"{key}"' in head[:5000] for key in lists)
    if _ARRAY.match(head) or (_OBJECT.match(head) and (wrapped or not one_a_line)):
        return read_json_document(text, columns, lists)
    return read_json_lines(lines_of(text), columns) if one_a_line else None
