"""Accept a pasted text and queue it, or delete it."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.erasure import erase
from verification.audit.trail import record
from verification.flags.models import Assessment

MAX_WAITING = 50


class TooManyWaitingError(Exception):
    pass


@transaction.atomic
def submit(author: User, **fields: Any) -> Assessment:
    if Assessment.objects.filter(author=author).unfinished().count() >= MAX_WAITING:
        raise TooManyWaitingError(
            _("You may have %(limit)s texts waiting. Let some finish.") % {"limit": MAX_WAITING}
        )
    made = Assessment.objects.create(author=author, **fields)
    made.send()
    facts = {"assessment": made.pk, "characters": len(made.text), "known_texts": len(made.known)}
    record("text.submitted", actor=author, facts=facts)
    return made


@transaction.atomic
def delete(assessment: Assessment, actor: User) -> None:
    """The trail never held the text. An admin's deletion also clears the database's own files."""
    facts = {"assessment": assessment.pk}
    assessment.delete()
    record("text.deleted", actor=actor, facts=facts)
    if actor.is_admin:
        erase(actor=actor, reason=_("A text that was pasted for its flags"))


def fail(assessment: Assessment, error: Exception | None) -> None:
    assessment.end(Assessment.Status.FAILED)
    record("text.failed", actor=None, facts={"assessment": assessment.pk})
