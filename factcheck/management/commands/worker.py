import argparse
import multiprocessing
import os
import signal
import sys
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from factcheck.worker_loop import stop_with_parent, work


class Command(BaseCommand):
    help = "Run a worker, which runs checks, imports and training."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *, supervised: bool, **options: Any) -> None:
        from verification.engine.encoders.store import EncoderError, ensure_encoders
        from verification.engine.evidence.readers import models_for

        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, _abandon_export)
        if supervised:
            stop_with_parent()
        try:
            ensure_encoders(models_for(settings.CLAIM_LANGUAGES))
        except EncoderError as error:
            raise CommandError(str(error), returncode=os.EX_UNAVAILABLE) from error
        work()


def _abandon_export(*signal_details: object) -> None:
    """An export's process would outlive the worker. The next start exports again."""
    for child in multiprocessing.active_children():
        child.kill()
    sys.exit()
