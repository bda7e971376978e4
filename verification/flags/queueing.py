"""Accept a text, and see that a worker assesses it. Our row says what is to be done."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.erasure import erase
from verification.audit.trail import record
from verification.flags.models import Assessment
from verification.jobs.broker import notify_worker

PATIENCE = timedelta(seconds=30)
MAX_ATTEMPTS = 3
MAX_WAITING = 50


class TooManyWaitingError(Exception):
    pass


@transaction.atomic
def submit(author: User, **fields: Any) -> Assessment:
    if Assessment.objects.filter(author=author).exclude(due_at=None).count() >= MAX_WAITING:
        raise TooManyWaitingError(
            _("You may have %(limit)s texts waiting. Let some finish.") % {"limit": MAX_WAITING}
        )
    made = Assessment.objects.create(author=author, due_at=timezone.now() + PATIENCE, **fields)
    facts = {"assessment": made.pk, "characters": len(made.text), "known_texts": len(made.known)}
    record("text.submitted", actor=author, facts=facts)
    notify_worker("flags.assess", made.pk)
    return made


@transaction.atomic
def delete(assessment: Assessment, actor: User) -> None:
    """The trail never held the text. An admin's deletion also clears the database's own files."""
    facts = {"assessment": assessment.pk}
    assessment.delete()
    record("text.deleted", actor=actor, facts=facts)
    if actor.is_admin:
        erase(actor=actor, reason=_("A text that was pasted for its flags"))


def recover() -> None:
    """Send again each text whose worker died or whose message was lost."""
    now = timezone.now()
    overdue = Assessment.objects.filter(due_at__lt=now)
    for pk, attempts in list(overdue.values_list("pk", "attempts")):
        if attempts >= MAX_ATTEMPTS:
            fail(pk)
        elif overdue.filter(pk=pk).update(due_at=now + PATIENCE):
            notify_worker("flags.assess", pk)


@transaction.atomic
def fail(pk: UUID) -> None:
    waiting = Assessment.objects.filter(pk=pk, status=Assessment.Status.QUEUED)
    if waiting.update(status=Assessment.Status.FAILED, due_at=None):
        record("text.failed", actor=None, facts={"assessment": pk})
