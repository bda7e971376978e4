"""Queue, end and cancel a training run, a comparison or the import of a model."""

from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import record
from verification.console.models import ModelJob
from verification.engine.encoders.store import EncoderError
from verification.engine.learning.task import TrainingError
from verification.registry.versions import RegistryError

MAX_WAITING = 20
EXPECTED_ERRORS = (EncoderError, RegistryError, TrainingError)


@transaction.atomic
def queue(job: ModelJob, actor: User) -> ModelJob:
    if ModelJob.objects.unfinished().count() >= MAX_WAITING:
        raise RegistryError(
            _("%(limit)s jobs are waiting already. Let some finish, or cancel some.")
            % {"limit": MAX_WAITING}
        )
    job.created_by, job.language = actor, get_language() or "en"
    job.save()
    job.send()
    _record("job.started", job, actor)
    return job


def end(job: ModelJob, status: ModelJob.Status) -> None:
    job.end(status, "candidate", "comparison", "error")
    if job.upload:
        transaction.on_commit(lambda: default_storage.delete(job.upload), robust=True)


def fail(job: ModelJob, error: Exception | None) -> None:
    job.refresh_from_db()  # it may name results that were rolled back
    if isinstance(error, EXPECTED_ERRORS):
        job.error = str(error)
    elif error:
        job.error = _("Something went wrong on our side. The worker’s log says more.")
    end(job, ModelJob.Status.FAILED)
    _record("job.failed", job, None)


@transaction.atomic
def cancel(pk: int, actor: User | None) -> None:
    if job := ModelJob.objects.unfinished().select_for_update().filter(pk=pk).first():
        end(job, ModelJob.Status.CANCELLED)
        _record("job.cancelled", job, actor)


def _record(action: str, job: ModelJob, actor: User | None) -> None:
    facts = {"job": job.pk, "kind": job.kind, "task": job.task, "recipe": job.recipe}
    record(action, actor=actor, facts=facts)
