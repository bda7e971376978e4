from celery import shared_task

from verification.console import worker


@shared_task(name="console.run")
def run(job_id: str) -> None:
    """Jobs start in their order, so this one may have to wait for a later sweep."""
    worker.sweep()
