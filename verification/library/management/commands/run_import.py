import signal

from verification.engine.encoders.inference import Encoders
from verification.jobs.leases import JobLease
from verification.jobs.processes import SupervisedCommand
from verification.library.importing.importer import Importer
from verification.library.models import Import


class Command(SupervisedCommand[Import]):
    model = Import

    def run(self, lease: JobLease[Import]) -> None:
        # Unwinding removes a half-made download and ends the extraction processes.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        Importer(lease, Encoders()).run()
