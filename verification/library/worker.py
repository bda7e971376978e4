"""A worker runs one import at a time, in a low-priority process, and holds no thread for it."""

import subprocess
import sys
import threading
from dataclasses import dataclass

from django.utils import timezone

from verification.library import imports
from verification.library.models import Import


@dataclass
class _Child:
    job: Import
    process: subprocess.Popen[bytes]


_children: list[_Child] = []
_lock = threading.Lock()


def start() -> None:
    from verification.library.fingerprints import loaded

    loaded.current()  # so that the first check does not wait for it


def sweep() -> None:
    """Vouch for our import while its process lives, or else start the next."""
    with _lock:
        for child in _children:
            own = Import.objects.filter(pk=child.job.pk, attempt=child.job.attempt)
            if child.process.poll() is None and own.update(alive_at=timezone.now()):
                return
        _release()
        imports.recover()
        if job := imports.claim_next():
            command = [
                sys.executable,
                "-m",
                "factcheck",
                "run_import",
                str(job.pk),
                str(job.attempt),
            ]
            _children.append(_Child(job, subprocess.Popen(command, stdin=subprocess.DEVNULL)))


def stop() -> None:
    with _lock:
        _release()


def _release() -> None:
    while _children:
        child = _children.pop()
        child.process.terminate()
        child.process.wait()
        imports.interrupted(child.job)  # does nothing if it has ended
