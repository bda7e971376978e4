"""The one retry rule, and the sweep that applies it.

A job is run again when its process dies, its message is lost, or it meets an error that may pass.
It fails on any other error, and when three runs in a row have got no further.
"""

import logging
from collections.abc import Callable
from contextlib import suppress

from django.db import DatabaseError, InterfaceError, transaction
from django.db.models import QuerySet

from verification.jobs.leases import JobLease, LeaseLostError
from verification.jobs.models import AnyJob, JobQuerySet

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
PASSING_ERRORS = (DatabaseError, InterfaceError, MemoryError, OSError)

# Ends a locked job as failed. There is no error if it was cut off too often.
Fail = Callable[[AnyJob, Exception | None], None]


def attempt(
    lease: JobLease[AnyJob],
    work: Callable[[], None],
    fail: Fail[AnyJob],
    expected: tuple[type[Exception], ...] = (),
) -> None:
    """`expected` errors are explained to the user, and so are not logged as faults."""
    with suppress(LeaseLostError), lease.kept_alive():
        try:
            work()
        except (LeaseLostError, *PASSING_ERRORS):
            raise  # the lease lapses, and the sweep sends the job again
        except Exception as error:
            if not isinstance(error, expected):
                logger.exception("%s %s failed", type(lease.job).__name__, lease.job.pk)
            with lease.writing():
                fail(lease.job, error)


def sweep(jobs: JobQuerySet[AnyJob], fail: Fail[AnyJob]) -> None:
    """Send again each of these jobs whose worker died or whose message was lost."""
    suspect_sent = False
    for pk, attempts in list(jobs.lost().values_list("pk", "attempts")):
        # Jobs that died together twice go back one at a time, or the culprit would fail them all.
        if attempts < 2 or not suspect_sent:
            retry(jobs.lost().filter(pk=pk), fail)
            suspect_sent |= attempts >= 2


@transaction.atomic
def retry(row: QuerySet[AnyJob], fail: Fail[AnyJob]) -> None:
    """Does nothing if the row is gone from the query, because the job has moved on meanwhile."""
    if job := row.select_for_update().first():
        if job.attempts < MAX_ATTEMPTS and job.can_run_again:
            job.send()
        else:
            fail(job, None)
