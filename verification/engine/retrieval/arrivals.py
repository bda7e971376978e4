"""One claim's pages while they are on their way."""

import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, wait

from verification.engine.pauses import Pause
from verification.engine.retrieval.results import Page


class Arrivals:
    """Each page that is being read, with what stands in for it if the deadline passes."""

    def __init__(self, reading: Mapping[Future[Page], Page], deadline: float) -> None:
        self._reading, self._deadline = reading, deadline

    def __len__(self) -> int:
        return len(self._reading)

    def __iter__(self) -> Iterator[Page]:
        """All of them, in search order, once the last has come or the deadline has passed."""
        done, _ = wait(self._reading, max(self._deadline - time.monotonic(), 0))
        return (each.result() if each in done else late for each, late in self._reading.items())

    def as_they_come(self, patience: float) -> Iterator[Pause | list[Page]]:
        """After each pause the pages that have ended in it, which is none after `patience`."""
        awaited = set(self._reading)
        while awaited and (now := time.monotonic()) < self._deadline:
            yield (pause := Pause(awaited, min(now + patience, self._deadline)))
            done = pause.wait()
            awaited = awaited - done
            yield [each.result() for each in done]

    @property
    def awaited(self) -> int:
        return sum(not each.done() for each in self._reading)
