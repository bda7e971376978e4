from verification.console.models import ModelJob
from verification.jobs.leases import JobLease
from verification.jobs.processes import SupervisedCommand


class Command(SupervisedCommand[ModelJob]):
    model = ModelJob

    def run(self, lease: JobLease[ModelJob]) -> None:
        # Imported here, so that the threads that they start have the low priority.
        from threadpoolctl import threadpool_limits

        from verification.console.job_kinds import run

        # NumPy's threads were started with Django, at the normal priority.
        with threadpool_limits(1):
            run(lease)
