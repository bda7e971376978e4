from celery import shared_task

from verification.console import worker


@shared_task(name="console.start_job")
def start_job() -> None:
    """Start the next job now. If this message is lost, the worker's next sweep does the same."""
    worker.sweep()
