"""Keep several claims under way, so that one is searched for while others are read and weighed.

All their steps are taken on the caller's thread, which alone writes rows.
"""

from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing
from typing import TypeAlias

from verification.engine.pauses import Pause

Steps: TypeAlias = Generator[Pause, None, None]
MOST_UNDER_WAY = 6  # each holds its pages in memory


def staggered(jobs: Iterable[Steps]) -> None:
    """A job starts once the one before is past its first pause, which for a claim is its search.

    So the providers are asked about one claim at a time. Of the jobs that can go on, the newest
    does, since the next search waits for it.
    """
    waiting = iter(jobs)
    paused: dict[Steps, Pause] = {}
    newest = None  # while it is at its first pause
    with ExitStack() as stack:
        while True:
            has_room = newest not in paused and len(paused) < MOST_UNDER_WAY
            if has_room and (job := next(waiting, None)):
                newest = stack.enter_context(closing(job))
            elif paused:
                job = _newest_ready(paused)
                newest = None if job is newest else newest
            else:
                return
            if pause := next(job, None):
                paused[job] = pause
            else:
                paused.pop(job, None)


def _newest_ready(paused: dict[Steps, Pause]) -> Steps:
    jobs = [job for pause in paused.values() for job in pause.jobs]
    any_of_them = Pause(jobs, min(pause.until for pause in paused.values()))
    while not (ready := [steps for steps, pause in paused.items() if pause.is_over]):
        any_of_them.wait()
    return ready[-1]
