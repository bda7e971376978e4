"""Tell a worker that there is work. Our rows say what it is, so a lost message does no harm."""

import logging

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)


def notify_worker(task: str, *ids: object) -> None:
    """After the commit. If the broker is down, the worker's next sweep finds the work."""

    def send() -> None:
        try:
            current_app.send_task(task, list(map(str, ids)), retry=False, ignore_result=True)
        except Exception as error:  # each broker has errors of its own
            logger.warning("%s waits for the broker (%s)", task, type(error).__name__)

    transaction.on_commit(send)
