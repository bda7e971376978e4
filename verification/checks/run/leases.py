"""The lease on a check."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import F

from verification.checks.models import Check
from verification.jobs.leases import JobLease


class Lease(JobLease[Check]):
    @property
    def check(self) -> Check:
        return self.job

    @contextmanager
    def writing(self, *, progress: object = True, **changes: object) -> Iterator[None]:
        """Open pages redraw when the revision rises. Progress forgives past crashes."""
        attempts = 1 if progress else F("attempts")
        with super().writing(revision=F("revision") + 1, attempts=attempts, **changes):
            yield
