"""The lease on a check."""

from contextlib import AbstractContextManager

from django.db.models import F

from verification.checks.models import Check
from verification.jobs.leases import JobLease


class Lease(JobLease[Check]):
    @property
    def check(self) -> Check:
        return self.job

    def writing(self, *, progress: object = True, **more: object) -> AbstractContextManager[None]:
        """Open pages redraw when the revision rises. Progress forgives past crashes."""
        attempts = 1 if progress else F("attempts")
        return super().writing(revision=F("revision") + 1, attempts=attempts, **more)
