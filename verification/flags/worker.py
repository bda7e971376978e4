"""What a worker does for pasted texts every few seconds."""

from celery import shared_task

from verification.flags.models import Assessment
from verification.flags.submissions import fail
from verification.jobs import retries


def sweep() -> None:
    retries.sweep(Assessment.objects.all(), fail)


@shared_task(name="flags.run")
def run(assessment_id: str) -> None:
    from verification.flags.runner import assess_text

    assess_text(assessment_id)
