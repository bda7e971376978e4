"""Where a claim's work goes on in the background, so that its caller may turn to another claim.

A caller that has nothing else to do just goes on, and the claim then waits by itself.
"""

import math
import time
from collections.abc import Callable, Collection, Generator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from threading import TIMEOUT_MAX
from typing import Any, TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Pause:
    """It lasts until one of the jobs has ended, or until a time on the monotonic clock."""

    jobs: Collection[Future[Any]]
    until: float = math.inf

    @property
    def is_over(self) -> bool:
        return time.monotonic() >= self.until or any(job.done() for job in self.jobs)

    def wait(self) -> set[Future[Any]]:
        """The jobs that have ended."""
        seconds = min(max(self.until - time.monotonic(), 0), TIMEOUT_MAX)
        return wait(self.jobs, seconds, FIRST_COMPLETED).done


def in_background(work: Callable[[], Result]) -> Generator[Pause, None, Result]:
    with ThreadPoolExecutor(1, "claim") as pool:
        job = pool.submit(work)
        yield Pause([job])
    return job.result()
