"""What the row of every check, pasted text, import and training run has in common."""

from datetime import timedelta
from typing import ClassVar, Self, TypeVar

from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from verification.jobs.broker import notify_worker

LEASE = timedelta(seconds=25)
DEADLINE = Now() + LEASE  # by the database's clock, because those of several machines differ

AnyJob = TypeVar("AnyJob", bound="Job")


class JobQuerySet(models.QuerySet[AnyJob]):
    def unfinished(self) -> Self:
        return self.filter(status__in=[Job.Status.QUEUED, Job.Status.RUNNING])

    def lost(self) -> Self:
        """Past their deadline, or so far ahead of it that the clock must have been set back."""
        return self.unfinished().filter(
            models.Q(due_at__lt=Now()) | models.Q(due_at__gt=DEADLINE + LEASE)
        )


class Job(models.Model):
    """The row says what is to be done, so a message that is lost or comes twice does no harm."""

    class Status(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    LONGEST_SILENCE: ClassVar[timedelta] = timedelta(minutes=20)  # a run that writes nothing hangs

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    lease = models.UUIDField(null=True, help_text="Names the one run that may write results.")
    due_at = models.DateTimeField(
        null=True, help_text="When to presume the work lost. Empty until it is sent."
    )
    attempts = models.PositiveSmallIntegerField(
        default=0, help_text="Runs in a row that got no further."
    )

    class Meta:
        abstract = True

    @property
    def is_unfinished(self) -> bool:
        return self.status in (self.Status.QUEUED, self.Status.RUNNING)

    @property
    def can_run_again(self) -> bool:
        return True

    def send(self) -> None:
        """Queue it for the `run` task of its app. A run in progress loses its lease."""
        self.status, self.lease = self.Status.QUEUED, None
        row = type(self)._base_manager.filter(pk=self.pk)
        row.update(status=self.status, lease=None, due_at=DEADLINE)
        notify_worker(f"{self._meta.app_label}.run", self.pk)

    def end(self, status: Status, *changed: str) -> None:
        """Call it with the row locked. `changed` names other fields to save."""
        self.status, self.lease, self.due_at = status, None, None
        self.save(update_fields=["status", "lease", "due_at", *changed])


class LongJob(Job):
    """A job that runs in a process of its own, and reports how far it has come."""

    LONGEST_SILENCE = timedelta.max

    step = models.CharField(max_length=20, blank=True)
    done = models.PositiveIntegerField(default=0, help_text="Of the present step.")
    total = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
