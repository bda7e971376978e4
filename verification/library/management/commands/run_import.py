import signal
from contextlib import suppress
from typing import Any

from verification.engine.encoders.inference import Encoders
from verification.jobs.processes import SupersededError, SupervisedCommand
from verification.library.importing.importer import Importer
from verification.library.models import Import


class Command(SupervisedCommand):
    help = "Run an import that a worker has claimed. Workers start this themselves."

    def handle(self, *, pk: int, attempt: int, **options: Any) -> None:
        # Unwinding removes a half-made download and ends the extraction processes.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(SupersededError, Import.DoesNotExist):
            Importer(Import.objects.get(pk=pk, attempt=attempt), Encoders()).run()
