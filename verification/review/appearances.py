"""Recording where a claim appeared."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import record
from verification.checks.access import RefusedError, editing
from verification.checks.models import Check
from verification.review.models import Appearance

MOST_APPEARANCES = 100
_TEXTS = ("url", "archive_url", "speaker", "date")


def save_appearance(
    user: User, check: Check, values: Mapping[str, Any], replacing: int | None = None
) -> None:
    """A change makes a new row, so one that starts from an older row is known to clash."""
    with editing(user, check.pk) as check:
        if replacing:
            _take_away(check, replacing)
        if check.appearances.count() >= MOST_APPEARANCES:
            raise RefusedError(
                _("A check holds up to %(most)d appearances.") % {"most": MOST_APPEARANCES}
            )
        appearance, is_new = check.appearances.get_or_create(**values)
        if is_new or replacing:
            _record(user, appearance, "changed" if replacing else "added")


def remove_appearance(user: User, check: Check, appearance_id: int) -> None:
    with editing(user, check.pk) as check:
        _record(user, _take_away(check, appearance_id), "removed")


def _take_away(check: Check, appearance_id: int) -> Appearance:
    if not (appearance := check.appearances.filter(pk=appearance_id).first()):
        raise RefusedError(
            _("Someone has changed or removed that appearance. Read the list again.")
        )
    appearance.delete()
    return appearance


def _record(user: User, appearance: Appearance, kind: str) -> None:
    record(
        "review.appearance",
        actor=user,
        check_id=appearance.in_check_id,
        facts={"kind": kind},
        payload={name: str(getattr(appearance, name) or "") for name in _TEXTS},
        confidential=True,  # like an earlier text of the summary
    )
