from uuid import UUID

from celery import shared_task


@shared_task(name="flags.assess")
def assess(assessment_id: str) -> None:
    from verification.flags.assessing import assess_text

    assess_text(UUID(assessment_id))
