"""Turn a table of claims and URLs into checks, by the columns that a person has agreed to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from verification.accounts.models import Desk
from verification.checks.forms.box import read_submission
from verification.checks.intake.columns import HEADINGS
from verification.checks.intake.submissions import Submission
from verification.engine.files import FileError, Problem
from verification.engine.files.dates import day_comes_first, parse_date
from verification.engine.files.delimited import HEADER_WITHIN_LINES
from verification.engine.files.grids import Cells, Grid, read_grid

MAX_ROWS = 1_000
MAX_COLUMNS = 200
MAX_MEGABYTES = 20


@dataclass(frozen=True)
class BatchTable:
    grid: Grid
    header: Cells | None

    @cached_property
    def rows(self) -> list[Cells]:
        """Those below the header. Joining exports end to end repeats it."""
        line, headings = self.header or (0, [])
        return [row for row in self.grid.rows if row[0] > line and row[1] != headings]

    @cached_property
    def headings(self) -> list[str]:
        if self.header:
            return self.header[1][:MAX_COLUMNS]
        return [""] * min(max(len(cells) for _line, cells in self.grid.rows), MAX_COLUMNS)


@dataclass
class BatchFile:
    submissions: list[Submission] = field(default_factory=list)
    rejected: list[tuple[int, str]] = field(default_factory=list)  # line, and why


def open_batch(file: IO[bytes], separator: str = "", sheet: str = "") -> Grid:
    """Raises ValidationError if the file as a whole cannot be used."""
    limits = {"max_rows": MAX_ROWS + HEADER_WITHIN_LINES + 1, "max_megabytes": MAX_MEGABYTES}
    try:
        return read_grid(file, HEADINGS, separator=separator, sheet=sheet, **limits)
    except FileError as error:
        raise ValidationError(error.words(gettext)) from error


def read_batch(
    table: BatchTable, roles: Sequence[str], desk: Desk, providers: Sequence[str]
) -> BatchFile:
    """Only the columns that have a role are read. Raises ValidationError as `open_batch` does."""
    faults, used = table.grid.faults, [*filter(None, roles)]
    if len(table.rows) + len(faults) > MAX_ROWS:
        raise ValidationError(
            gettext("A batch can have %(limit)s rows. Split the file.") % {"limit": MAX_ROWS}
        )
    if "input" not in used or len(used) > len({*used}):
        raise ValidationError(
            gettext("Choose one column for the claims, and at most one for each other thing.")
        )
    rows = [
        {role: cell for role, cell in zip(roles, cells, strict=False) if role}
        for _line, cells in table.rows
    ]
    day_first = day_comes_first(fields.get("date", "") for fields in rows)
    batch = BatchFile(rejected=[(fault.line, fault.words(gettext)) for fault in faults])
    for (line, cells), fields in zip(table.rows, rows, strict=True):
        try:
            # A stray separator has shifted the cells, so none is where the preview says.
            if table.grid.separator and any(cells[len(roles) : MAX_COLUMNS]):
                raise FileError(Problem.EXTRA_CELLS, table.grid.separator)
            made_on = parse_date(fields.pop("date", ""), day_first)
            batch.submissions.append(
                read_submission(desk, **fields, made_on=made_on, providers=providers)
            )
        except FileError as error:
            batch.rejected.append((line, error.words(gettext)))
        except ValidationError as error:
            batch.rejected.append((line, error.messages[0]))
    batch.rejected.sort()
    return batch
