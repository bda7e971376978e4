from celery import shared_task


@shared_task(name="checks.run")
def run(check_id: str) -> None:
    from verification.checks.run.runner import run_check

    run_check(check_id)
