"""How the tables of an upload will be read, for an editor to see before anything is added."""

import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from verification.engine.files import FileError, Row
from verification.library.importing.columns import Columns, columns_of
from verification.library.importing.files import (
    SHEETS,
    TABLES,
    figures_in,
    table_rows,
    unpacked_name,
)
from verification.library.importing.inputs import ImportFile, unzipped
from verification.library.models import Entry

MAX_TABLES = 10
_EXAMPLES = 3
_FIELDS = {
    "claim": _("Claim"),
    "text": _("Text"),
    "rating": _("Rating"),
    "title": _("Title"),
    "summary": _("Summary"),
    "url": _("URL"),
    "date": _("Date"),
    "byline": _("Byline"),
    "publisher": _("Publisher"),
    "claimant": _("Who said it"),
    "language": _("Language"),
    "id": _("Id"),
}


@dataclass(frozen=True)
class Preview:
    name: str
    columns: Columns
    rows: list[Row]  # none for a table of figures, which is one document

    @property
    def used(self) -> list[tuple[str, StrOrPromise, list[str]]]:
        """Each column that is read, what it is read as, and its first values."""
        return [
            (name, _FIELDS[field], [row.text(name) for row in self.rows])
            for field, names in self.columns.fields.items()
            for name in names
            if name in self.columns.present
        ]


def previews(sources: Iterable[ImportFile], if_unclear: str) -> list[Preview]:
    with ExitStack() as cleanup:
        tables = (
            s for s in unzipped(sources, cleanup) if unpacked_name(s).suffix.lower() in TABLES
        )
        return [found for s in islice(tables, MAX_TABLES) for found in _preview(s, if_unclear)]


def _preview(source: ImportFile, if_unclear: str) -> Iterator[Preview]:
    """Nothing for a file that cannot be read, of which the import's report will give the cause."""
    with (
        suppress(FileError, OSError, zipfile.BadZipFile, NotImplementedError),
        source.open() as file,
    ):
        if unpacked_name(source).suffix.lower() in SHEETS and figures_in(file):
            yield Preview(source.name, Columns(Entry.Kind.DOCUMENT, {}), [])
        else:
            rows = [row for row in islice(table_rows(file), _EXAMPLES) if isinstance(row, Row)]
            yield Preview(source.name, columns_of(table_rows(file), if_unclear), rows)
