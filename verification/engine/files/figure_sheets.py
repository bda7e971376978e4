"""A spreadsheet of figures as the text of one document, in which a cell can be cited."""

import re
from collections.abc import Iterable, Iterator, Sequence

_FIGURE = re.compile(r"\W{0,3}\d[\d\s.,٫٬]*\W{0,2}")
_ROWS_A_HEADING = 40


def figures_text(sheets: Iterable[tuple[str, Iterable[Sequence[str]]]]) -> str:
    """One line a row, from each sheet's name and rows. A sheet without figures is left out.

    The caption and the headings are repeated, so that any excerpt of a long table can be read.
    """
    return "\n".join(line for name, rows in sheets for line in _lines(name, rows))


def _lines(name: str, cells: Iterable[Sequence[str]]) -> Iterator[str]:
    rows = [[" ".join(cell.replace("|", "/").split()) for cell in row] for row in cells]
    rows = [row for row in rows if any(row)]
    widths = [max(at for at, cell in enumerate(row, 1) if cell) for row in rows[:_ROWS_A_HEADING]]
    first = next((at for at, width in enumerate(widths) if 2 * width > max(2, *widths)), len(rows))
    if not any(_FIGURE.fullmatch(cell) for row in rows[first + 1 :] for cell in row):
        return
    # Titles and notes stand above the headings, in rows that are much shorter.
    caption = ". ".join(filter(None, [name, *(cell for row in rows[:first] for cell in row)]))
    used = sorted({at for row in rows[first:] for at, cell in enumerate(row) if cell})
    heading, *body = (
        " | ".join(row[at] if at < len(row) else "" for at in used) for row in rows[first:]
    )
    for start in range(0, len(body), _ROWS_A_HEADING):
        yield from (caption, heading.replace("_", " "), *body[start : start + _ROWS_A_HEADING])
