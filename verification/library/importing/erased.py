"""An import must not bring back what an admin has had to erase."""

from collections.abc import Sequence

from verification.audit.erased_marks import are_barred, erasure_marks
from verification.audit.erased_pictures import is_barred_picture
from verification.engine.files import FileError
from verification.library.importing.rows import Found
from verification.library.models import Entry
from verification.library.refusals import Refusal


def without_erased(batch: Sequence[Found]) -> list[Found]:
    """Each such row becomes a rejection, which repeats none of its words."""
    marks = [
        erasure_marks([entry.url], [entry.text]) if isinstance(entry, Entry) else set()
        for entry in (found.entry for found in batch)
    ]
    return [
        Found(fault=FileError(Refusal.ERASED)) if is_barred or _is_erased_picture(found) else found
        for found, is_barred in zip(batch, are_barred(marks), strict=True)
    ]


def _is_erased_picture(found: Found) -> bool:
    return bool(found.scan and found.scan.detail and is_barred_picture(found.scan.detail))
