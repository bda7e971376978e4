"""A worker runs one import at a time, and holds the matching index."""

from verification.jobs.processes import Supervisor
from verification.library import imports
from verification.library.models import Import

_supervisor = Supervisor("run_import", Import.objects.all(), imports.fail)
sweep = _supervisor.sweep
stop = _supervisor.stop


def start() -> None:
    from verification.library.fingerprints import loaded

    loaded.current()  # so that the first check does not wait for it
