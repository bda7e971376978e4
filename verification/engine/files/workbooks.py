"""The cells of an Excel or OpenDocument workbook, as text."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time
from decimal import Decimal
from typing import IO, Any

from verification.engine.files.file_problems import FileError, Problem

Sheet = tuple[str, list[list[str]]]  # its name and its rows
Merge = tuple[range, range]  # the rows and the columns that one cell covers
_Unmerged = tuple[str, Iterable[list[str]], Iterable[Merge]]

MAX_UNPACKED_MEGABYTES = 100
MAX_CELLS = 2_000_000
MAX_COLUMNS = 1_000
# The member by which each kind of office file is known. Each of them is a zip archive.
_KINDS = {"word/document.xml": "docx", "xl/workbook.xml": "xlsx", "content.xml": "ods"}
_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_SPANS = ("table:number-rows-spanned", "table:number-columns-spanned")


def office_kind(file: IO[bytes]) -> str | None:
    """`docx`, `xlsx` or `ods`. Raises FileError for one that is too large to open."""
    file.seek(0)
    if file.read(4) != b"PK\x03\x04" or not zipfile.is_zipfile(file):
        return None
    try:
        members = zipfile.ZipFile(file).infolist()
    except zipfile.BadZipFile as error:
        raise FileError(Problem.DAMAGED) from error
    kind = next((_KINDS[member.filename] for member in members if member.filename in _KINDS), None)
    size = sum(member.file_size for member in members)
    if kind and size > MAX_UNPACKED_MEGABYTES * 1_000_000:
        raise FileError(Problem.TOO_LARGE, MAX_UNPACKED_MEGABYTES)
    return kind


def read_workbook(file: IO[bytes], kind: str, *, across: bool = False) -> list[Sheet]:
    """Numbers come as plain digits, a percentage as `6.1%`, and a date as `2024-05-03`.

    A merged cell counts for each of its rows and, with `across`, for each of its columns too.
    """
    file.seek(0)
    sheets, left = [], MAX_CELLS

    def count(cells: int) -> None:
        nonlocal left
        if (left := left - max(cells, 1)) < 0:
            raise FileError(Problem.TOO_MANY_CELLS, f"{MAX_CELLS:,}")

    try:
        for name, cells, merges in _excel(file) if kind == "xlsx" else _open_document(file):
            rows = []
            for row in cells:
                while row and not row[-1]:
                    row.pop()
                count(len(row))
                rows.append(row)
            for merge in merges:
                count(_repeat(rows, merge, across))
            sheets.append((name, rows))
    except (FileError, MemoryError):
        raise
    except Exception as error:  # both libraries pass on whatever their parsers raise
        raise FileError(Problem.DAMAGED) from error
    return sheets


def _repeat(rows: list[list[str]], merge: Merge, across: bool) -> int:
    """Says how many cells that took. A title, alone in its row, stays one cell."""
    down, columns = merge
    first = rows[down.start] if down.start < len(rows) else []
    if columns.start >= len(first) or not (text := first[columns.start]):
        return 0
    end = min(columns.stop, MAX_COLUMNS) if across and sum(map(bool, first)) > 1 else 0
    end = max(end, columns.start + 1)
    covered = rows[down.start : down.stop]
    for row in filter(None, covered):
        row += [""] * (end - len(row))
        row[columns.start : end] = [text] * (end - columns.start)
    return len(covered) * end


def _excel(file: IO[bytes]) -> Iterator[_Unmerged]:
    import openpyxl

    for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # exports often misstate them
            rows = (
                [_text(cell.value, _is_percentage(cell)) for cell in row[:MAX_COLUMNS]]
                for row in sheet.iter_rows()
            )
            yield sheet.title, rows, _excel_merges(sheet)


def _excel_merges(sheet: Any) -> Iterator[Merge]:
    """openpyxl tells of them only when it holds the whole workbook in memory."""
    from openpyxl.worksheet.cell_range import CellRange

    with sheet._get_source() as xml:
        for found in _MERGE.finditer(xml.read()):
            left, top, right, bottom = CellRange(found[1].decode()).bounds
            yield range(top - 1, bottom), range(left - 1, right)


def _is_percentage(cell: Any) -> bool:
    """A per cent sign that is quoted or escaped is only a label, and scales nothing."""
    outside_quotes = "".join((cell.number_format or "").split('"')[::2])
    return "%" in outside_quotes.replace("\\%", "")


def _open_document(file: IO[bytes]) -> Iterator[_Unmerged]:
    import odfdo

    for table in odfdo.Document(io.BytesIO(file.read())).body.tables:
        merges: list[Merge] = []
        yield table.name or "", _open_document_rows(table, merges), merges


def _open_document_rows(table: Any, merges: list[Merge]) -> Iterator[list[str]]:
    """Like rows and cells are written once with a count, a million for the empty rest.

    Adds to `merges` as it meets them.
    """
    empty = at = 0
    for row in table.get_elements("table:table-row | */table:table-row"):
        cells: list[str] = []
        for cell in row.get_elements("table:table-cell | table:covered-table-cell"):
            text = _text(cell.value, cell.type == "percentage")
            if text and (spans := [*map(cell.get_attribute_integer, _SPANS)]) != [None, None]:
                down, across = (span or 1 for span in spans)
                merges.append((range(at, at + down), range(len(cells), len(cells) + across)))
            cells += [text] * min(cell.repeated or 1, MAX_COLUMNS - len(cells))
        if any(cells):
            yield from ([] for _ in range(empty))
            yield from (cells[:] for _ in range(row.repeated or 1))
        empty = 0 if any(cells) else empty + (row.repeated or 1)
        at += row.repeated or 1


def _text(value: object, is_percentage: bool) -> str:
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        # A spreadsheet keeps 15 digits, and the rest is noise: 0.061 * 100 is 6.1000000000000005.
        number = Decimal(f"{value * 100 if is_percentage else value:.15g}").normalize()
        return f"{number:f}" + "%" * is_percentage
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return value.isoformat() if isinstance(value, date) else "" if value is None else str(value)
