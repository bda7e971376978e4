"""The life of an import: queued, claimed by a worker, and ended."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import urlsplit
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from verification.accounts.models import User
from verification.audit.trail import record
from verification.engine.files import FileError
from verification.jobs.processes import LEASE, MAX_ATTEMPTS, claim_oldest
from verification.library.models import Fault, Import, ListedSite
from verification.library.refusals import Refusal

FEED_URL = "https://storage.googleapis.com/datacommons-feeds/claimreview/latest/data.json"
COMMAND_LEASE = timedelta(minutes=30)  # no worker vouches for it while it fetches the encoders
MAX_FAULTS = 1000  # lines in a report; the counts cover every row

UNFINISHED = (Import.Status.QUEUED, Import.Status.RUNNING)


def queue_files(files: Sequence["File[bytes]"], purpose: str, user: User) -> Import:
    uploads = [
        (file.name or "", default_storage.save(f"imports/{uuid4()}", file)) for file in files
    ]
    return start(Import(name=title_of([n for n, _ in uploads]), uploads=uploads), purpose, user)


def queue_download(url: str, purpose: str, user: User) -> Import:
    parts = urlsplit(url)
    name = f"{parts.hostname}/{PurePosixPath(parts.path).name}"
    return start(Import(name=name[-200:], url=url), purpose, user)


def title_of(names: Sequence[str]) -> str:
    return names[0][-180:] + (f" +{len(names) - 1}" if len(names) > 1 else "")


@transaction.atomic
def start(job: Import, purpose: str, user: User | None) -> Import:
    job.purpose, job.by = purpose, user
    job.save()
    facts = {"import": job.pk, "purpose": purpose}
    record("library.import_started", actor=user, facts=facts, payload={"name": job.name})
    return job


def claim_next() -> Import | None:
    return claim_oldest(Import.objects.filter(status=Import.Status.QUEUED))


def vouch_for(job: Import) -> bool:
    """Renew this attempt's lease. False once it has ended."""
    return Import.objects.filter(pk=job.pk, attempt=job.attempt).update(alive_at=timezone.now()) > 0


def recover() -> None:
    """Deal with each import whose process has gone."""
    now = timezone.now()
    for job in Import.objects.filter(status=Import.Status.RUNNING, alive_at__lt=now - LEASE):
        if job.uploads or job.url or job.alive_at < now - COMMAND_LEASE:
            interrupted(job)


def interrupted(job: Import) -> None:
    """Queue it again if its files are still to be had, and it has not crashed too often."""
    if (job.uploads or job.url) and job.attempt < MAX_ATTEMPTS:
        own = Import.objects.filter(pk=job.pk, attempt=job.attempt, status=Import.Status.RUNNING)
        own.update(status=Import.Status.QUEUED)
    else:
        end(job, Import.Status.FAILED, FileError(Refusal.INTERRUPTED))


@transaction.atomic
def end(
    job: Import, status: Import.Status, fault: FileError | None = None, actor: User | None = None
) -> None:
    """End this attempt, if it is still the present one. Entries that it added stay."""
    own = Import.objects.filter(pk=job.pk, attempt=job.attempt, status__in=UNFINISHED)
    if not own.update(status=status, attempt=F("attempt") + 1):
        return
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
