"""Queue, end and cancel an import."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import urlsplit
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from verification.accounts.models import User
from verification.audit.trail import record
from verification.engine.files import FileError
from verification.jobs.leases import JobLease
from verification.jobs.models import DEADLINE
from verification.library.importing.inputs import uploaded
from verification.library.importing.preview import previews
from verification.library.models import Fault, Import, ListedSite
from verification.library.refusals import Refusal

FEED_URL = "https://storage.googleapis.com/datacommons-feeds/claimreview/latest/data.json"
MAX_FAULTS = 1000  # lines in a report; the counts cover every row


def queue_files(files: Sequence["File[bytes]"], purpose: str, user: User) -> Import:
    """Tables of entries wait until the editor has seen how they will be read."""
    uploads = [
        (file.name or "", default_storage.save(f"imports/{uuid4()}", file)) for file in files
    ]
    job = Import(name=title_of([name for name, _ in uploads]), uploads=uploads)
    waits = purpose == Import.Purpose.ENTRIES and previews(uploaded(job), "")
    return _start(job, purpose, user, send=not waits)


@transaction.atomic
def confirm(pk: int, if_unclear: str) -> None:
    job = Import.objects.select_for_update().get(pk=pk)
    if job.awaits_preview:
        job.if_unclear = if_unclear
        job.save(update_fields=["if_unclear"])
        job.send()


def queue_download(url: str, purpose: str, user: User) -> Import:
    parts = urlsplit(url)
    name = f"{parts.hostname}/{PurePosixPath(parts.path).name}"
    return _start(Import(name=name[-200:], url=url), purpose, user, send=True)


def start_here(name: str, purpose: str, if_unclear: str = "") -> JobLease[Import]:
    """For the command line, whose files no worker can reach."""
    job = Import(name=name, if_unclear=if_unclear)
    job.status, job.lease, job.due_at = Import.Status.RUNNING, uuid4(), DEADLINE
    return JobLease(_start(job, purpose, None, send=False))


def title_of(names: Sequence[str]) -> str:
    return names[0][-180:] + (f" +{len(names) - 1}" if len(names) > 1 else "")


@transaction.atomic
def _start(job: Import, purpose: str, user: User | None, *, send: bool) -> Import:
    job.purpose, job.by = purpose, user
    job.save()
    if send:
        job.send()
    facts = {"import": job.pk, "purpose": purpose}
    record("library.import_started", actor=user, facts=facts, payload={"name": job.name})
    return job


@transaction.atomic
def cancel(pk: int, actor: User) -> None:
    if job := Import.objects.unfinished().select_for_update().filter(pk=pk).first():
        end(job, Import.Status.CANCELLED, actor=actor)


def fail(job: Import, error: Exception | None) -> None:
    end(job, Import.Status.FAILED, FileError(Refusal.FAULT if error else Refusal.INTERRUPTED))


def end(
    job: Import, status: Import.Status, fault: FileError | None = None, actor: User | None = None
) -> None:
    """Call it with the row locked. Entries that the import added stay."""
    job.end(status)
    job.refresh_from_db()
    if fault:
        Fault.objects.create(job=job, message=fault.problem.value, value=fault.value)
    if status != Import.Status.DONE:
        job.sites.all().delete()
    else:
        older = Import.objects.filter(purpose=job.purpose, pk__lt=job.pk)
        ListedSite.objects.filter(job__in=older).delete()
    for _, stored in job.uploads:
        transaction.on_commit(partial(default_storage.delete, stored), robust=True)
    facts = {"import": job.pk, "status": status, **job.counts}
    record("library.import_ended", actor=actor or job.by, facts=facts)


def add_faults(job: Import, file: str, faults: Sequence[tuple[FileError, bool]]) -> None:
    """Each with whether its row was kept. Notes on kept rows never crowd out a rejection."""
    for kept in {kept for _, kept in faults}:
        room = max(0, MAX_FAULTS - job.faults.filter(kept=kept).count())
        Fault.objects.bulk_create(
            Fault(
                job=job, file=file, line=e.line, message=e.problem.value, value=e.value, kept=kept
            )
            for e in [error for error, own in faults if own == kept][:room]
        )
