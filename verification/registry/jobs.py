"""The life of a job: queued, claimed by a worker, and ended."""

import time

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import record
from verification.engine.learning.training import Progress
from verification.jobs.processes import LEASE, MAX_ATTEMPTS, SupersededError, claim_oldest
from verification.registry.models import Job
from verification.registry.versions import RegistryError

MAX_WAITING = 20
REPORT_SECONDS = 1

UNFINISHED = (Job.Status.QUEUED, Job.Status.RUNNING)


@transaction.atomic
def queue(job: Job, actor: User) -> Job:
    if Job.objects.filter(status__in=UNFINISHED).count() >= MAX_WAITING:
        raise RegistryError(
            _("%(limit)s jobs are waiting already. Let some finish, or cancel some.")
            % {"limit": MAX_WAITING}
        )
    job.created_by, job.language = actor, get_language() or "en"
    job.save()
    _record("job.started", job, actor)
    return job


def claim_next() -> Job | None:
    return claim_oldest(Job.objects.filter(status=Job.Status.QUEUED))


def vouch_for(job: Job) -> bool:
    """Renew this attempt's lease. False once it has ended or been cancelled."""
    return bool(_this_attempt(job).update(alive_at=timezone.now()))


def reporter(job: Job) -> Progress:
    """Writes progress to the job's row, and raises SupersededError when it should stop."""
    written = 0.0

    def report(step: str, done: int, total: int) -> None:
        nonlocal written
        if step != job.step or time.monotonic() - written > REPORT_SECONDS:
            job.step, written = step, time.monotonic()
            if not _this_attempt(job).update(step=step, done=done, total=total):
                raise SupersededError

    return report


def finish(job: Job) -> None:
    """Call it in the transaction that stores the results, which a cancelled job then undoes."""
    results = {"candidate": job.candidate, "comparison": job.comparison}
    if not _end(job, _this_attempt(job), status=Job.Status.DONE, **results):
        raise SupersededError


@transaction.atomic
def fail(job: Job, message: str = "") -> None:
    if _end(job, _this_attempt(job), status=Job.Status.FAILED, error=message):
        _record("job.failed", job, None)


@transaction.atomic
def cancel(job: Job, actor: User | None) -> None:
    unfinished = Job.objects.filter(pk=job.pk, status__in=UNFINISHED)
    if _end(job, unfinished, status=Job.Status.CANCELLED):
        _record("job.cancelled", job, actor)


def interrupted(job: Job) -> None:
    """Its process has gone. Encoder outputs are cached, so a new attempt catches up quickly."""
    if job.attempt < MAX_ATTEMPTS:
        _this_attempt(job).update(status=Job.Status.QUEUED, step="")
    else:
        fail(job)


def recover() -> None:
    for job in Job.objects.filter(status=Job.Status.RUNNING, alive_at__lt=timezone.now() - LEASE):
        interrupted(job)


def _this_attempt(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, attempt=job.attempt, status=Job.Status.RUNNING)


def _end(job: Job, row: QuerySet[Job], **changes: object) -> bool:
    ended = bool(row.update(**changes))
    if ended and job.upload:
        transaction.on_commit(lambda: default_storage.delete(job.upload), robust=True)
    return ended


def _record(action: str, job: Job, actor: User | None) -> None:
    facts = {"job": job.pk, "kind": job.kind, "task": job.task, "recipe": job.recipe}
    record(action, actor=actor, facts=facts)
