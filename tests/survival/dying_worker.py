"""A worker that is killed at the first stage of a check which no earlier one was killed at.

It dies twice at each: just before the stage's transaction commits, and just after.
"""

import os
import signal
from pathlib import Path


def die_once(moment):
    mark = Path(f"died {moment}")
    if not mark.exists():
        mark.touch()
        os.kill(os.getpid(), signal.SIGKILL)


def main():
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "factcheck.settings"
    django.setup()
    from django.db import transaction
    from django.utils import timezone

    from factcheck.worker_loop import work
    from verification.audit import trail
    from verification.checks import worker
    from verification.checks.models import Check

    next_entry = trail._next_entry

    def fatal_entry(head, event, *rest):
        if event.check_id and event.action != "check.resumed":
            die_once(f"before {event.action}")
            transaction.on_commit(lambda: die_once(f"after {event.action}"))
        return next_entry(head, event, *rest)

    trail._next_entry = fatal_entry
    worker.start = lambda: None  # most of these workers die before they need an encoder
    # This spares the wait for the lease, and the limit on crashes, which have tests of their own.
    Check.objects.unfinished().update(due_at=timezone.now(), attempts=1)
    work()


if __name__ == "__main__":
    main()
