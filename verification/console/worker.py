"""A worker runs one training, comparison or import at a time."""

from celery import shared_task

from verification.console import model_jobs
from verification.console.models import ModelJob
from verification.jobs.processes import Supervisor

_supervisor = Supervisor("run_job", ModelJob.objects.all(), model_jobs.fail)
sweep = _supervisor.sweep
stop = _supervisor.stop


@shared_task(name="console.run")
def run(job_id: str) -> None:
    """Jobs start in their order, so this one may have to wait for a later sweep."""
    sweep()
