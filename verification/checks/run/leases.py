"""A lease is the right of one run to write a check's results. It lapses when the process dies."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Self
from uuid import UUID, uuid4

from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet

from verification.checks.models import Check
from verification.checks.run.queue import deadline

RENEW_SECONDS = 5
LONGEST_RUN_SECONDS = 20 * 60  # a run that hangs is treated like one that died


class LeaseLostError(Exception):
    """The check was cancelled, edited or given to another worker. This run must stop."""


@dataclass(frozen=True)
class Lease:
    check: Check

    @classmethod
    def acquire(cls, check_id: UUID | str) -> Self | None:
        token = uuid4()
        Check.objects.filter(pk=check_id, status=Check.Status.QUEUED).update(
            status=Check.Status.RUNNING,
            lease=token,
            due_at=deadline(),
            attempts=F("attempts") + 1,
        )
        check = Check.objects.filter(pk=check_id, lease=token).first()
        return cls(check) if check else None

    @contextmanager
    def writing(self, *, progress: bool = True) -> Iterator[None]:
        """One transaction, entered only while the lease holds. Progress forgives past crashes."""
        with transaction.atomic():
            attempts = 1 if progress else F("attempts")
            if not self._row().update(revision=F("revision") + 1, attempts=attempts):
                raise LeaseLostError
            yield

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        stopped = threading.Event()
        threading.Thread(target=self._renew, args=[stopped], name="lease", daemon=True).start()
        try:
            yield
        finally:
            stopped.set()

    def _row(self) -> QuerySet[Check]:
        return Check.objects.filter(pk=self.check.pk, lease=self.check.lease, status="running")

    def _renew(self, stopped: threading.Event) -> None:
        until = time.monotonic() + LONGEST_RUN_SECONDS
        while not stopped.wait(RENEW_SECONDS) and time.monotonic() < until:
            with suppress(DatabaseError):  # the next turn may succeed, and there are several
                self._row().update(due_at=deadline())
            connection.close()
