"""The file that was submitted as a check's input."""

import mimetypes

from verification.audit import snapshots
from verification.audit.erased_marks import are_barred
from verification.checks.models import Check
from verification.checks.run.failures import CheckFailedError, Failure
from verification.checks.run.leases import Lease
from verification.checks.run.page_reader import shared_reader
from verification.checks.store.spare_snapshots import mark_spare
from verification.engine.retrieval.results import Page


def read_upload(check: Check) -> Page:
    """A document's `input` is its file's name, which tells a CSV file from other text."""
    if not check.upload or are_barred([{check.upload}])[0]:
        raise CheckFailedError(Failure.ERASED)
    kind = mimetypes.guess_type(check.input)[0] if check.kind == Check.Kind.FILE else ""
    return shared_reader().read_document(snapshots.load(check.upload) or b"", kind or "")


def drop_upload(lease: Lease) -> None:
    """It had to be stored to be read, and it has proved to be a copy of something erased."""
    check = lease.check
    if check.upload:
        with lease.writing():
            mark_spare([check.upload])
            check.upload = ""
            check.save(update_fields=["upload"])
