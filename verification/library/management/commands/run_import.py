import signal
from contextlib import suppress
from typing import Any

from verification.engine.encoders.running import Encoders
from verification.library.importing.running import Importer
from verification.library.models import Import
from verification.registry.background import SupersededError, SupervisedCommand


class Command(SupervisedCommand):
    help = "Run an import that a worker has claimed. Workers start this themselves."

    def handle(self, *, pk: int, attempt: int, **options: Any) -> None:
        # Unwinding removes a half-made download and ends the extraction processes.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(SupersededError, Import.DoesNotExist):
            Importer(Import.objects.get(pk=pk, attempt=attempt), Encoders()).run()
