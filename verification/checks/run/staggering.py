"""Keep several claims under way, so that one's pages are fetched while another's are weighed.

All their steps are taken on the caller's thread, so rows are written in a fixed order.
"""

from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing
from typing import TypeAlias

Steps: TypeAlias = Generator[None, None, None]


def staggered(jobs: Iterable[Steps]) -> None:
    """Each round starts one job, and then takes the others a step further, the newest first."""
    under_way: list[Steps] = []
    with ExitStack() as stack:
        for job in jobs:
            under_way = _stepped([stack.enter_context(closing(job)), *under_way])
        while under_way:
            under_way = _stepped(under_way)


def _stepped(jobs: Iterable[Steps]) -> list[Steps]:
    """Those that have not ended."""
    return [job for job in jobs if next(job, "ended") is None]
