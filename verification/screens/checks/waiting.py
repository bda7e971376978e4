"""Hold a page's request until its running check has something new to show.

On a one-machine desk, every request and every redraw takes processor time from the check itself.
"""

import threading
import time

from django.db import connection

from verification.checks.models import Check, CheckedClaim

LONGEST = 2.0  # seconds, after which the page asks again, and its reader's rights are tested again
QUIET = 0.08  # without a further change, because stages are often stored in quick succession
LONGEST_BURST = 0.3
WEIGHING = 1.0  # for which a preview stays up, in case the verdict follows the ranking that soon
_PAUSE = 0.02
# Each held request takes one of the web server's eight threads. Further pages just ask often.
_places = threading.BoundedSemaphore(3)


def wait_for_news(check: Check, shown_revision: str, shows_preview: bool) -> None:
    """Return when the check has ended, or has changed and come to rest, or at the latest soon."""
    if not _places.acquire(blocking=False):
        return
    try:
        _watch(check, shown_revision, shows_preview)
    finally:
        _places.release()


def _watch(check: Check, revision: str, shows_preview: bool) -> None:
    unfinished = Check.objects.unfinished().filter(pk=check.pk).order_by()
    # Compiled once, because building the query costs far more than running it.
    query = unfinished.values_list("revision").query.sql_with_params()
    until = latest = time.monotonic() + LONGEST
    with connection.cursor() as cursor:
        while (now := time.monotonic()) < until:
            cursor.execute(*query)
            if not (rows := cursor.fetchall()):
                return
            if (current := str(rows[0][0])) != revision:
                revision, weighing = current, shows_preview and _is_weighing(check)
                latest = min(latest, now + (WEIGHING if weighing else LONGEST_BURST))
                until = latest if weighing else min(latest, now + QUIET)
            time.sleep(_PAUSE)


def _is_weighing(check: Check) -> bool:
    stages = set(check.claims.values_list("stage", flat=True))
    return stages <= {CheckedClaim.Stage.READ, CheckedClaim.Stage.RANKED}
