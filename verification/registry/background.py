"""Long work in a process of its own, so that it starves no check and a crash costs only itself."""

import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar


class Attempt(Protocol):
    @property
    def pk(self) -> int: ...

    @property
    def attempt(self) -> int: ...


Work = TypeVar("Work", bound=Attempt)


@dataclass
class Supervisor(Generic[Work]):
    """Runs `factcheck COMMAND ID ATTEMPT` for one piece of work at a time, holding no thread."""

    command: str
    claim_next: Callable[[], Work | None]
    vouch_for: Callable[[Work], bool]  # renews its lease; False once it has ended
    interrupted: Callable[[Work], None]  # must do nothing if it has ended
    recover: Callable[[], None]  # deals with work whose lease has run out
    _child: tuple[Work, subprocess.Popen[bytes]] | None = None
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def sweep(self) -> None:
        """Vouch for our work while its process lives, or else start the next."""
        with self._lock:
            if self._child and self._child[1].poll() is None and self.vouch_for(self._child[0]):
                return
            self._release()
            self.recover()
            if work := self.claim_next():
                arguments = ["-m", "factcheck", self.command, str(work.pk), str(work.attempt)]
                process = subprocess.Popen([sys.executable, *arguments], stdin=subprocess.DEVNULL)
                self._child = work, process

    def stop(self) -> None:
        with self._lock:
            self._release()

    def _release(self) -> None:
        if self._child:
            (work, process), self._child = self._child, None
            process.terminate()
            process.wait()
            self.interrupted(work)
