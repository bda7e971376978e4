from celery import shared_task


@shared_task(name="flags.run")
def run(assessment_id: str) -> None:
    from verification.flags.runner import assess_text

    assess_text(assessment_id)
