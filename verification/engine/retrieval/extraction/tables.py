"""A table as lines of text: its caption, its heading row, then one line a row."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from selectolax.lexbor import LexborNode

MOST_COLUMNS = 100
LONGEST_CELL = 300  # in a table without headings, a longer one lays out the page
_LONGEST_HEADED_CELL = 3000


@dataclass(frozen=True, eq=False)
class Cell:
    text: str
    is_heading: bool = False
    columns: int = 1
    rows: int = 1


def rows_of(table: LexborNode) -> list[LexborNode]:
    """The table's own rows, without those of a table inside it."""
    sections = sorted(table.iter(), key=lambda section: section.tag == "tfoot")
    return [row for section in sections for row in section.iter() if row.tag == "tr"]


def holds_data(table: LexborNode) -> bool:
    """Older sites lay out whole pages with tables, and those are read as boxes."""
    rows = [_cells(row) for row in rows_of(table)]
    if max(map(len, rows), default=0) < 2 or table.attributes.get("role") == "presentation":
        return False
    headed = any(cell.tag == "th" for row in rows for cell in row)
    if table.css_first("h1" if headed else "h1, td table"):
        return False
    longest = _LONGEST_HEADED_CELL if headed else LONGEST_CELL
    return all(len(cell.text(strip=True)) <= longest for row in rows for cell in row)


def cells_of(row: LexborNode, read: Callable[[LexborNode], str]) -> list[Cell]:
    in_head = bool(row.parent and row.parent.tag == "thead")
    return [
        Cell(
            read(cell), in_head or cell.tag == "th", _span(cell, "colspan"), _span(cell, "rowspan")
        )
        for cell in _cells(row)
    ]


def table_lines(rows: Iterable[list[Cell]]) -> Iterator[str]:
    """Several rows of headings become one. A cell that runs right across the table is a line of
    its own, and the heading row is given again after it."""
    grid = [row for row in _spread(rows) if any(cell.text for cell in row)]
    width = max(map(len, grid), default=0)
    grid = [row + [Cell("", True)] * (width - len(row)) for row in grid]
    titles = list(takewhile(_is_one_cell, grid))
    yield from (row[0].text for row in titles)
    grid = grid[len(titles) :]
    top = list(takewhile(_is_headings, grid[:-1]))
    heading = row_line(
        " ".join(dict.fromkeys(cell.text for cell in column)) for column in zip(*top, strict=True)
    )
    due = heading
    for row in grid[len(top) :]:
        if _is_one_cell(row):
            yield row[0].text
            due = heading
        else:
            yield from filter(None, [due, row_line(cell.text for cell in row)])
            due = ""


def row_line(cells: Iterable[str]) -> str:
    return " | ".join(" ".join(cell.replace("|", "/").split()) for cell in cells).strip()


def _spread(rows: Iterable[list[Cell]]) -> Iterator[list[Cell]]:
    """Each cell in every place that it covers."""
    above: dict[int, tuple[Cell, int]] = {}  # by column: a cell, and how many rows it has left
    for row in rows:
        placed = {column: (cell, left - 1) for column, (cell, left) in above.items() if left > 1}
        free = (column for column in range(MOST_COLUMNS) if column not in placed)
        for cell in row:
            for _, column in zip(range(cell.columns), free, strict=False):
                placed[column] = (cell, cell.rows)
        above = placed
        width = max(placed, default=-1) + 1
        yield [placed[column][0] if column in placed else Cell("") for column in range(width)]


def _is_one_cell(row: list[Cell]) -> bool:
    return row[0].columns > 1 and all(cell is row[0] or not cell.text for cell in row)


def _is_headings(row: list[Cell]) -> bool:
    named = sum(cell.is_heading for cell in row[1:] if cell.text)
    return named > 0 and all(c.is_heading or not c.text for c in row) and not _is_one_cell(row)


def _cells(row: LexborNode) -> list[LexborNode]:
    return [cell for cell in row.iter() if cell.tag in ("td", "th")]


def _span(cell: LexborNode, name: str) -> int:
    written = (cell.attributes.get(name) or "").strip()[:4]
    return max(int(written), 1) if written.isdecimal() else 1
