"""Long work in a process of its own, so that it starves no check and a crash costs only itself."""

import os
import subprocess
import sys
import threading
from dataclasses import dataclass, field
from typing import Any, Generic

from django.core.management import BaseCommand, CommandParser

from verification.jobs import retries
from verification.jobs.leases import JobLease
from verification.jobs.models import AnyJob, JobQuerySet


class SupervisedCommand(BaseCommand, Generic[AnyJob]):
    """What a `Supervisor` starts. It runs at a low priority."""

    help = "Run a job on which a worker holds a lease. Workers start this themselves."
    requires_system_checks: list[str] = []
    model: type[AnyJob]

    def run(self, lease: JobLease[AnyJob]) -> None:
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("lease")

    def handle(self, *, lease: str, **options: Any) -> None:
        os.nice(15)  # on Linux only threads that start later inherit it
        if job := self.model._base_manager.filter(lease=lease).first():
            self.run(JobLease(job))


@dataclass
class Supervisor(Generic[AnyJob]):
    """Runs `factcheck COMMAND LEASE` for one job at a time, holding no thread."""

    command: str
    jobs: JobQuerySet[AnyJob]
    fail: retries.Fail[AnyJob]
    _child: tuple[JobLease[AnyJob], subprocess.Popen[bytes]] | None = None
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def sweep(self) -> None:
        """Renew the lease of a living child, which may get no time to. Else start the next job."""
        with self._lock:
            if not (self._child and self._child[1].poll() is None and self._child[0].renew()):
                self._release()
            retries.sweep(self.jobs, self.fail)
            if not self._child and (lease := JobLease.acquire(self.jobs.exclude(due_at=None))):
                # -P, or a package named `factcheck` in the current folder would be run instead.
                command = [sys.executable, "-P", "-m", "factcheck", self.command]
                command.append(str(lease.job.lease))
                self._child = lease, subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def stop(self) -> None:
        with self._lock:
            self._release()

    def _release(self) -> None:
        if self._child:
            (lease, process), self._child = self._child, None
            process.terminate()
            process.wait()
            retries.retry(lease.row, self.fail)
