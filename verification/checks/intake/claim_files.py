"""The inputs in a file that is checked from the command line, where there is no preview."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from verification.checks.intake.batches import BatchTable
from verification.checks.intake.columns import HEADINGS, guess_header, guess_roles, names_claims
from verification.engine.files import FileError, Problem
from verification.engine.files.grids import read_grid
from verification.engine.files.streams import MAX_MEGABYTES, lines_of, open_text
from verification.engine.files.workbooks import office_kind
from verification.engine.retrieval.results import Unreadable


def inputs_in(path: Path) -> Iterator[str]:
    """A pipe is read as it fills, so that a script can keep one warm process busy."""
    if path.is_file():
        with path.open("rb") as file:
            yield from filter(str.strip, _in_file(file, path.suffix.lower()))
    elif str(path) == "-":
        yield from filter(str.strip, sys.stdin)
    else:
        with path.open(encoding="utf-8-sig") as pipe:
            yield from filter(str.strip, pipe)


def _in_file(file: IO[bytes], suffix: str) -> Iterator[str]:
    kind = office_kind(file)
    if kind == "docx":
        return _paragraphs(file)
    if kind or suffix in (".csv", ".tsv"):
        return _claim_column(file)
    return lines_of(open_text(file)[1])


def _paragraphs(file: IO[bytes]) -> Iterator[str]:
    from verification.engine.retrieval.extraction.office_files import read_office_file

    file.seek(0)
    try:
        yield from read_office_file(file.read()).text.splitlines()
    except Unreadable as error:
        raise FileError(Problem.DAMAGED) from error


def _claim_column(file: IO[bytes]) -> Iterator[str]:
    """Other columns may name a tipster, so the claims' column is never guessed from its cells."""
    grid = read_grid(file, HEADINGS, max_rows=sys.maxsize, max_megabytes=MAX_MEGABYTES)
    if grid.faults:
        raise grid.faults[0]
    table = BatchTable(grid, guess_header(grid))
    filled = {at for _line, cells in table.rows for at, cell in enumerate(cells) if cell}
    if any(map(names_claims, table.headings)):
        filled = {guess_roles(table.headings, table.rows).index("input")}
    if len(filled) > 1:
        raise FileError(Problem.NO_HEADER, "claim")
    for line, cells in table.rows:
        if grid.separator and any(cells[len(table.headings) :]):
            raise FileError(Problem.EXTRA_CELLS, grid.separator, line)
    return (cell for _line, cells in table.rows for at, cell in enumerate(cells) if at in filled)
