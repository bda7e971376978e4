"""A worker runs one import at a time, and holds the matching index."""

from celery import shared_task

from verification.jobs.processes import Supervisor
from verification.library import imports
from verification.library.models import Import

_supervisor = Supervisor("run_import", Import.objects.all(), imports.fail)
sweep = _supervisor.sweep
stop = _supervisor.stop


def start() -> None:
    from verification.library.fingerprints import loaded

    loaded.current()  # so that the first check does not wait for it


@shared_task(name="library.run")
def run(job_id: str) -> None:
    """Jobs start in their order, so this one may have to wait for a later sweep."""
    sweep()
