"""What a worker does for checks when it starts, every few seconds, and when it stops."""

from celery import shared_task
from django.conf import settings

from verification.checks.run import queue
from verification.checks.run.page_reader import close_reader, shared_reader
from verification.checks.store.raw_copies import thin_out
from verification.checks.store.spare_snapshots import remove_spare


def start() -> None:
    """Load everything now, so that the first check is as quick as the rest."""
    from verification.checks.run import runner  # noqa: F401
    from verification.engine.evidence.readers import models_for
    from verification.engine.text.language import identifier
    from verification.registry.active import active_versions, tools_for

    shared_reader().warm()
    identifier()
    tools_for(active_versions()).encoders.load(models_for(settings.CLAIM_LANGUAGES))


def sweep() -> None:
    queue.sweep()
    remove_spare()
    thin_out()


def stop() -> None:
    close_reader()


@shared_task(name="checks.run")
def run(check_id: str) -> None:
    from verification.checks.run.runner import run_check
    from verification.engine.memory import release_surplus

    run_check(check_id)
    release_surplus()
