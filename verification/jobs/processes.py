"""Long work in a process of its own, so that it starves no check and a crash costs only itself."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Generic, Protocol, TypeVar

from django.core.management import BaseCommand, CommandParser
from django.db.models import F, Model, QuerySet
from django.utils import timezone

LEASE = timedelta(seconds=30)
MAX_ATTEMPTS = 3


class SupersededError(Exception):
    """The work was cancelled, or handed to another attempt."""


class Attempt(Protocol):
    @property
    def pk(self) -> int: ...

    @property
    def attempt(self) -> int: ...


Work = TypeVar("Work", bound=Attempt)
Row = TypeVar("Row", bound=Model)


def claim_oldest(waiting: QuerySet[Row]) -> Row | None:
    """Start a new attempt at the oldest of these rows, unless another worker is quicker."""
    row = waiting.order_by("pk").first()
    if row and waiting.filter(pk=row.pk).update(
        status="running", attempt=F("attempt") + 1, alive_at=timezone.now()
    ):
        row.refresh_from_db()
        return row
    return None


class SupervisedCommand(BaseCommand):
    """What a `Supervisor` starts. It runs at a low priority."""

    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("pk", type=int)
        parser.add_argument("attempt", type=int)

    def execute(self, *args: Any, **options: Any) -> Any:
        os.nice(15)  # on Linux only threads that start later inherit it
        return super().execute(*args, **options)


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
                # -P, or a package named `factcheck` in the current folder would be run instead.
                command = [sys.executable, "-P", "-m", "factcheck", self.command]
                command += [str(work.pk), str(work.attempt)]
                self._child = work, subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def stop(self) -> None:
        with self._lock:
            self._release()

    def _release(self) -> None:
        if self._child:
            (work, process), self._child = self._child, None
            process.terminate()
            process.wait()
            self.interrupted(work)
