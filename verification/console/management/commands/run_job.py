from typing import Any

from verification.jobs.processes import SupervisedCommand
from verification.registry.models import Job


class Command(SupervisedCommand):
    help = "Run a model job that a worker has claimed. Workers start this themselves."

    def handle(self, *, pk: int, attempt: int, **options: Any) -> None:
        # Imported here, so that the threads that they start have the low priority.
        from threadpoolctl import threadpool_limits

        from verification.console.job_kinds import run

        # NumPy's threads were started with Django, at the normal priority.
        with threadpool_limits(1):
            if job := Job.objects.filter(pk=pk, attempt=attempt).first():
                run(job)
