"""Read a CSV file of claims and URLs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from verification.accounts.models import Desk
from verification.checks.forms.box import read_submission
from verification.checks.intake.submissions import Submission
from verification.engine.files import FileError, Row, read_rows
from verification.engine.files.dates import day_comes_first, parse_date
from verification.engine.languages import in_any_language, tables

MAX_ROWS = 1_000
MAX_MEGABYTES = 20
COLUMNS = {
    name: [heading.casefold() for heading in in_any_language("column", name)]
    for name in tables("en")["column"]
}


@dataclass
class BatchFile:
    submissions: list[Submission] = field(default_factory=list)
    rejected: list[tuple[int, str]] = field(default_factory=list)  # line, and why


def read_batch(file: IO[bytes], desk: Desk, providers: Sequence[str]) -> BatchFile:
    """Raises ValidationError if the file as a whole cannot be used."""
    known = [name for names in COLUMNS.values() for name in names]
    try:
        found = read_rows(file, columns=known, headless=("claim",), max_megabytes=MAX_MEGABYTES)
        rows = list(islice(found, MAX_ROWS + 1))
    except FileError as error:
        raise ValidationError(error.words(gettext)) from error
    if len(rows) > MAX_ROWS:
        raise ValidationError(
            gettext("A batch can have %(limit)s rows. Split the file.") % {"limit": MAX_ROWS}
        )
    day_first = day_comes_first(row.text(*COLUMNS["date"]) for row in rows if isinstance(row, Row))
    batch = BatchFile()
    for row in rows:
        try:
            if isinstance(row, FileError):
                raise row
            fields = {name: row.text(*headings) for name, headings in COLUMNS.items()}
            made_on = parse_date(fields.pop("date"), day_first)
            batch.submissions.append(
                read_submission(desk, **fields, made_on=made_on, providers=providers)
            )
        except FileError as error:
            batch.rejected.append((row.line, error.words(gettext)))
        except ValidationError as error:
            batch.rejected.append((row.line, error.messages[0]))
    return batch
