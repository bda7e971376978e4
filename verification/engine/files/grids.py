"""A table's cells before anything is known of its header, for a person to say which is what."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import IO

from verification.engine.files.delimited import (
    NO_SEPARATOR,
    SEPARATORS,
    CsvLayout,
    declared_separator,
    opening_lines,
    read_records,
    split_line,
)
from verification.engine.files.file_problems import FileError, Problem
from verification.engine.files.rows import Row, as_text, column_name
from verification.engine.files.streams import lines_of, open_text
from verification.engine.files.tables import WORKBOOKS, read_json
from verification.engine.files.workbooks import office_kind, read_workbook

Cells = tuple[int, list[str]]  # a row's line, and its cells

_IN_PROSE = re.compile(r"[,;؛] |(?<=\d),(?=\d{3}\b)")


@dataclass(frozen=True)
class Grid:
    rows: list[Cells]  # without the empty ones
    faults: list[FileError]
    separator: str = ""  # of a text file
    sheet: str = ""
    sheets: Sequence[str] = ()  # of a workbook
    has_keys: bool = False  # it is JSON, whose keys are given as a first row, on line 0


def read_grid(
    file: IO[bytes],
    headings: Collection[str],
    *,
    separator: str = "",
    sheet: str = "",
    max_rows: int,
    max_megabytes: int,
) -> Grid:
    """At most `max_rows` rows. The `headings` that the caller knows help to find the separator."""
    if (kind := office_kind(file)) in WORKBOOKS:
        sheets = {name: rows for name, rows in read_workbook(file, kind or "") if any(rows)}
        sheet = sheet if sheet in sheets else next(iter(sheets), "")
        cells = ([*map(as_text, row)] for row in sheets.get(sheet, ()))
        return Grid(*_sorted_out(enumerate(cells, 1), max_rows), sheet=sheet, sheets=[*sheets])
    head, text = open_text(file, max_megabytes)
    if objects := read_json(head, text):
        rows = _under_keys(list(islice(objects, max_rows)))
        return Grid(*_sorted_out(rows, max_rows), has_keys=True)
    separator = separator or declared_separator(head) or _separator(opening_lines(head), headings)
    records = read_records(lines_of(text), CsvLayout(separator, (), 0))
    return Grid(*_sorted_out(records, max_rows), separator=separator)


def _sorted_out(
    records: Iterable[Cells | FileError], most: int
) -> tuple[list[Cells], list[FileError]]:
    filled = list(islice((r for r in records if isinstance(r, FileError) or any(r[1])), most))
    rows = [record for record in filled if not isinstance(record, FileError)]
    faults = [record for record in filled if isinstance(record, FileError)]
    if not rows:
        raise faults[0] if faults else FileError(Problem.EMPTY)
    return rows, faults


def _under_keys(rows: Sequence[Row | FileError]) -> Iterator[Cells | FileError]:
    keys = list(dict.fromkeys(key for row in rows if isinstance(row, Row) for key in row.fields))
    yield 0, keys
    for row in rows:
        yield (row.line, [row.text(key) for key in keys]) if isinstance(row, Row) else row


def _separator(opening: Sequence[str], headings: Collection[str]) -> str:
    lines = [line for line in opening if line.strip()]

    def fit(mark: str) -> tuple[bool, float]:
        rows = [split_line(line, mark) for line in lines]
        headed = any(len(row) > 1 and {*map(column_name, row)} & {*headings} for row in rows)
        # A list typed by hand has a space after each comma, as prose has, but never a comma more.
        is_even = len(rows) > 1 and len({*map(len, rows)}) == 1 and len(rows[0]) > 2
        tight = sum(len(split_line(_IN_PROSE.sub(" ", line), mark)) > 1 for line in lines)
        return headed, 1 if is_even else tight / len(lines)

    fits = {mark: fit(mark) for mark in reversed(SEPARATORS)}  # a comma may be a decimal comma
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] >= (False, 0.5) else NO_SEPARATOR
