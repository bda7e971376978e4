"""A worker: Celery's thread pool, and a loop beside it that reports health and sweeps."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import NoReturn

from django.conf import settings
from django.db import close_old_connections

from factcheck import broker
from factcheck.celery import app
from factcheck.models import Worker
from factcheck.storage import FolderStorage
from verification.audit.erasure import finish_erasures
from verification.checks import worker as checks
from verification.console import worker as console
from verification.engine.memory import release_surplus
from verification.flags import worker as flags
from verification.library import worker as library
from verification.notices import worker as notices

logger = logging.getLogger(__name__)
SWEEP_SECONDS = 5
SWEEPS = (library.sweep, flags.sweep, checks.sweep, console.sweep, notices.sweep, finish_erasures)


def work() -> NoReturn:
    """Run until a signal. Unfinished jobs are not waited for: their leases bring them back."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    status = 0
    try:
        library.start()
        checks.start()
        consumer = _start_consumer()
        tidying = broker.prune_delivered, FolderStorage().discard_drafts, release_surplus
        while consumer.is_alive():
            for step in (_report_ready, *SWEEPS, *tidying):
                _attempt(step)
            consumer.join(SWEEP_SECONDS)
        status = 1
    except KeyboardInterrupt:
        pass
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for step in (_withdraw, library.stop, checks.stop, console.stop):
        _attempt(step)
    sys.stderr.flush()
    os._exit(status)  # a normal exit would wait for the pool's threads


def stop_with_parent() -> None:
    """Stop once standard input closes, as it does however the process that holds it ends."""

    def wait() -> None:
        while os.read(0, 1):
            pass
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=wait, daemon=True).start()


def _start_consumer() -> threading.Thread:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # the command has run them
    _attempt(broker.poll_quickly)
    ready = threading.Event()
    controller = app.WorkController(
        pool_cls="threads",
        concurrency=settings.WORKER_THREADS,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
        ready_callback=lambda consumer: ready.set(),
    )
    thread = threading.Thread(target=controller.start, name="consumer", daemon=True)
    thread.start()
    while thread.is_alive() and not ready.wait(1):
        pass
    return thread


def _attempt(step: Callable[[], object]) -> None:
    """A full disk or a restarting database passes, and the worker has to outlast it."""
    try:
        close_old_connections()
        step()
    except Exception:
        logger.exception("%s.%s failed", step.__module__, step.__name__)


def _report_ready() -> None:
    broker.reach_broker()
    Worker.objects.report_ready()


def _withdraw() -> None:
    Worker.objects.here().filter(pid=os.getpid()).delete()
