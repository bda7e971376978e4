"""A worker runs one training, comparison or import at a time."""

from verification.console import model_jobs
from verification.console.models import ModelJob
from verification.jobs.processes import Supervisor

_supervisor = Supervisor("run_job", ModelJob.objects.all(), model_jobs.fail)
sweep = _supervisor.sweep
stop = _supervisor.stop
