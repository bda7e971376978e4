"""CSV as people save it: any separator, a title above the header, empty rows."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from verification.engine.files.file_problems import FileError, Problem
from verification.engine.files.rows import MAX_ROW_CHARACTERS, Row, column_name, column_namer
from verification.engine.files.streams import has_bad_bytes

SEPARATORS = ",;\t|؛"
NO_SEPARATOR = "\x1f"  # in a file of one column, commas are part of the text
HEADER_WITHIN_LINES = 50

_DECLARATION = re.compile(r'"?sep=([^\w\r\n"])"?\1* *(?:[\r\n]|$)', re.IGNORECASE)

csv.field_size_limit(MAX_ROW_CHARACTERS)


@dataclass(frozen=True)
class CsvLayout:
    separator: str
    names: Sequence[str]
    header_line: int


def read_delimited(
    head: str, lines: Iterable[str], columns: Collection[str], headless: Sequence[str]
) -> Iterator[Row | FileError]:
    opening = opening_lines(head)
    layout = _find_header(opening, columns) or _without_header(opening, columns, headless)
    width = len(layout.names)
    for record in read_records(lines, layout):
        if isinstance(record, FileError):
            yield record
            continue
        line, cells = record
        if any(cells[width:]):
            yield FileError(Problem.EXTRA_CELLS, layout.separator, line)
        elif any(cells) and not _is_header(cells, layout):
            padded = cells + [""] * width
            yield Row(line, {n: cell for n, cell in zip(layout.names, padded, strict=False) if n})


def opening_lines(head: str) -> list[str]:
    return head.replace("\r\n", "\n").replace("\r", "\n").split("\n")[:HEADER_WITHIN_LINES]


def declared_separator(head: str) -> str:
    """What a first line such as `sep=;` names for Excel. That line is no part of the table."""
    return match[1] if (match := _DECLARATION.match(head)) else ""


def has_header(head: str, columns: Collection[str]) -> bool:
    return _find_header(head.split("\n")[:HEADER_WITHIN_LINES], columns) is not None


def split_line(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _find_header(opening: Sequence[str], columns: Collection[str]) -> CsvLayout | None:
    """The first line that names the most of the expected columns."""
    best, most = None, 0
    name_of = column_namer(columns)
    for number, line in enumerate(opening, 1):
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            names = [name_of(cell) for cell in split_line(line, separator)]
            known = len(set(names).intersection(columns))
            if known > most:
                best = CsvLayout(separator if len(names) > 1 else NO_SEPARATOR, names, number)
                most = known
    for name in columns:
        if best and best.names.count(name) > 1:
            raise FileError(Problem.REPEATED_COLUMN, name, best.header_line)
    return best


def _without_header(
    opening: Sequence[str], columns: Collection[str], names: Sequence[str]
) -> CsvLayout:
    if not names:
        raise FileError(Problem.NO_HEADER, ", ".join(islice(columns, 6)))
    if len(names) == 1:
        return CsvLayout(NO_SEPARATOR, names, 0)

    def lines_that_fit(separator: str) -> int:
        return sum(len(list(filter(None, split_line(x, separator)))) == len(names) for x in opening)

    # The comma comes last, since it may be a decimal comma.
    return CsvLayout(max(reversed(SEPARATORS), key=lines_that_fit), names, 0)


def _is_header(cells: Sequence[str], layout: CsvLayout) -> bool:
    """Joining exports end to end repeats their header."""
    return all(
        len(cell) < 100 and column_name(cell).replace("_", "") == name.replace("_", "")
        for cell, name in zip(cells, layout.names, strict=False)
    )


def read_records(
    lines: Iterable[str], layout: CsvLayout
) -> Iterator[tuple[int, list[str]] | FileError]:
    taken: list[str] = []

    def take() -> Iterator[str]:
        for line in islice(lines, layout.header_line, None):
            taken.append(line)
            yield line

    # Strictly, or an unclosed quotation mark would silently swallow the rows after it.
    reader = csv.reader(take(), delimiter=layout.separator, skipinitialspace=True, strict=True)
    while True:
        start = layout.header_line + reader.line_num + 1
        taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            if len(taken) > 1 or taken[0].count('"') % 2:
                yield FileError(Problem.OPEN_QUOTE, f"{start}–{start + len(taken) - 1}", start)
                continue
            # Typed by hand: "Prices doubled," she said.
            one_column = layout.separator == NO_SEPARATOR
            cells = taken[:] if one_column else split_line(taken[0], layout.separator)
        if any(map(has_bad_bytes, taken)):
            yield FileError(Problem.BAD_BYTES, line=start)
        elif start > 1 or not declared_separator(taken[0]):
            yield start, [cell.replace("\0", "").strip() for cell in cells]
