from celery import shared_task

from verification.library import worker


@shared_task(name="library.run")
def run(job_id: str) -> None:
    """Jobs start in their order, so this one may have to wait for a later sweep."""
    worker.sweep()
