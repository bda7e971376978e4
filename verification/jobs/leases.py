"""A lease is the right of one run to write a job's results. It lapses when the process dies."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Generic, Self
from uuid import uuid4

from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet

from verification.jobs.models import DEADLINE, AnyJob, Job

RENEW_SECONDS = 5
REPORT_SECONDS = 1


class LeaseLostError(Exception):
    """The job was cancelled, edited or given to another worker. This run must stop."""


class JobLease(Generic[AnyJob]):
    def __init__(self, job: AnyJob) -> None:
        self.job = job
        running = type(job)._base_manager.filter(pk=job.pk, status=Job.Status.RUNNING)
        self.row = running.filter(lease=job.lease)  # empty once the lease is lost
        self._reported = "", 0.0
        self._wrote_at = time.monotonic()

    @classmethod
    def acquire(cls, jobs: QuerySet[AnyJob]) -> Self | None:
        """On the oldest of these jobs that is queued, unless another worker is quicker."""
        queued, token = jobs.filter(status=Job.Status.QUEUED), uuid4()
        pk = queued.order_by("pk").values_list("pk", flat=True).first()
        if pk is None:
            return None
        queued.filter(pk=pk).update(
            status=Job.Status.RUNNING, lease=token, due_at=DEADLINE, attempts=F("attempts") + 1
        )
        job = jobs.filter(pk=pk, lease=token).first()
        return cls(job) if job else None

    def renew(self, **changes: object) -> bool:
        return bool(self.row.update(due_at=DEADLINE, **changes))

    @contextmanager
    def writing(self, **changes: object) -> Iterator[None]:
        """One transaction, entered only while the lease holds. It locks the job's row."""
        with transaction.atomic():
            if not self.renew(**changes):
                raise LeaseLostError
            self._wrote_at = time.monotonic()
            yield

    def report(self, step: str, done: int, total: int) -> None:
        """Store the progress of a `LongJob`: each new step, and otherwise once a second."""
        last_step, at = self._reported
        if step != last_step or time.monotonic() - at > REPORT_SECONDS:
            with self.writing(step=step, done=done, total=total):
                self._reported = step, time.monotonic()

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        stopped = threading.Event()
        threading.Thread(target=self._keep, args=[stopped], name="lease", daemon=True).start()
        try:
            yield
        finally:
            stopped.set()

    def _keep(self, stopped: threading.Event) -> None:
        longest = self.job.LONGEST_SILENCE.total_seconds()
        while not stopped.wait(RENEW_SECONDS) and time.monotonic() - self._wrote_at < longest:
            with suppress(DatabaseError):  # the next turn may succeed, and there are several
                self.renew()
            connection.close()
