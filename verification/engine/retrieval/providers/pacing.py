"""Keep all the threads of a process within what one service allows."""

import threading
from collections import deque
from time import monotonic, sleep

_FIRST_REST = 60.0
_LONGEST_REST = 900.0
_LONGEST_ASKED_REST = 3600.0


class Pace:
    """At most `requests` in any `seconds`, and none while the service wants to be left alone."""

    def __init__(self, requests: int, seconds: float) -> None:
        self._seconds = seconds
        self._turns = deque([-seconds] * requests, maxlen=requests)
        self._rests_until = 0.0
        self._next_rest = _FIRST_REST
        self._lock = threading.Lock()

    def wait(self) -> float:
        """The seconds until the next free turn."""
        return max(max(self._turns[0] + self._seconds, self._rests_until) - monotonic(), 0)

    def take_turn(self, patience: float) -> bool:
        """Sleep until a turn comes. False at once if that would take longer than `patience`."""
        with self._lock:
            if (wait := self.wait()) > max(patience, 0):
                return False
            self._turns.append(monotonic() + wait)
        sleep(wait)
        return monotonic() >= self._rests_until

    def refused(self, retry_after: float = 0) -> None:
        """Rest for as long as was asked, or else twice as long as after the last refusal."""
        with self._lock:
            if monotonic() >= self._rests_until:
                rest = min(retry_after, _LONGEST_ASKED_REST) or self._next_rest
                self._rests_until = monotonic() + rest
                self._next_rest = min(2 * self._next_rest, _LONGEST_REST)

    def answered(self) -> None:
        self._next_rest = _FIRST_REST
