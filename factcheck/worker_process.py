"""Keep one worker running beside the web server."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from django.db import Error as DatabaseError
from django.db import close_old_connections

from factcheck.models import Worker

logger = logging.getLogger(__name__)
RESTART_SECONDS = 1
STOP_SECONDS = 5


def supervise(on_ready: Callable[[], None]) -> None:
    """Restart the worker whenever it dies. Return if it cannot start; it has then said why."""
    announced = False
    while True:
        # -P, or a folder named `factcheck` in the current one would be imported instead.
        command = [sys.executable, "-P", "-m", "factcheck", "worker", "--supervised"]
        worker = subprocess.Popen(command, stdin=subprocess.PIPE)
        try:
            while not announced and worker.poll() is None:
                if announced := _is_ready(worker):
                    on_ready()
                time.sleep(0.2)
            status = worker.wait()
        finally:
            _stop(worker)
            forget_dead_workers()
        if status == os.EX_UNAVAILABLE or (status > 0 and not announced):
            return
        logger.warning("the worker ended with status %d and is being restarted", status)
        time.sleep(RESTART_SECONDS)


def forget_dead_workers() -> None:
    """A killed worker leaves its row, which would pass for health a little longer."""
    close_old_connections()
    with suppress(DatabaseError):
        for worker in Worker.objects.here():
            try:
                os.kill(worker.pid, 0)
            except (ProcessLookupError, PermissionError):
                worker.delete()


def _is_ready(worker: subprocess.Popen[bytes]) -> bool:
    close_old_connections()
    with suppress(DatabaseError):
        return Worker.objects.here().filter(pid=worker.pid).exists()
    return False


def _stop(worker: subprocess.Popen[bytes]) -> None:
    try:
        worker.communicate(timeout=STOP_SECONDS)  # closes its input, which tells it to stop
    except (subprocess.TimeoutExpired, KeyboardInterrupt):
        worker.kill()
        worker.wait()
