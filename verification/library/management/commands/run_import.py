import os
import signal
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand

from verification.engine.encoders.running import Encoders
from verification.library.importing.running import Importer, SupersededError
from verification.library.models import Import


class Command(BaseCommand):
    help = "Run an import that a worker has claimed. Workers start this themselves."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", type=int)
        parser.add_argument("attempt", type=int)

    def handle(self, *args: Any, **options: Any) -> None:
        if hasattr(os, "nice"):
            os.nice(10)
        # Unwinding removes a half-made download and ends the extraction processes.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(SupersededError, Import.DoesNotExist):
            job = Import.objects.get(pk=options["id"], attempt=options["attempt"])
            Importer(job, Encoders()).run()
