"""The summary, proposed rating and claimant's reply, saved so that two writers lose nothing."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import record
from verification.checks.access import RefusedError, editing, lock
from verification.checks.models import Check
from verification.review.models import Review

FIELDS = ("summary", "claim_id", "proposed", "reply_status", "reply")


class ClashError(RefusedError):
    """Somebody else has saved other text in a field that this writer changed too."""

    def __init__(self, theirs: dict[str, Any]) -> None:
        super().__init__(_("Someone else changed this while you were writing."))
        self.theirs = theirs


def stored_values(review: Review) -> dict[str, Any]:
    rated = review.claim or review.rated_claim()
    return {name: getattr(review, name) for name in FIELDS} | {"claim_id": rated and rated.pk}


def fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:16]


def fingerprints(values: Mapping[str, Any]) -> dict[str, str]:
    """A short stand-in for each value, which a writer sends back to say what they started from."""
    return {name: fingerprint(value) for name, value in values.items()}


@transaction.atomic
def save_write_up(
    user: User, check: Check, values: Mapping[str, Any], seen: Mapping[str, str]
) -> bool:
    """Save the fields that this writer changed, and say whether there were any.

    `seen` holds the fingerprints of the values that they started from. Fields that they left
    alone keep whatever others have saved since.
    """
    review = Review.of(lock(user, check.pk))
    stored = stored_values(review)
    mine, current = fingerprints(values), fingerprints(stored)
    changes = {
        name: value
        for name, value in values.items()
        if mine[name] not in (seen.get(name), current[name])
    }
    if not changes:
        return False
    with editing(user, check.pk):
        if theirs := {name: stored[name] for name in changes if current[name] != seen.get(name)}:
            raise ClashError(theirs)
        # The first save ties the rating to the claim that its writer saw, wherever that moves.
        review.claim_id = review.claim_id or values.get("claim_id") or stored["claim_id"]
        for name, value in changes.items():
            setattr(review, name, value)
        review.save()
        # Confidential, because a draft may name a source that the final text leaves out.
        record(
            "review.written",
            actor=user,
            check_id=check.pk,
            facts={"fields": list(changes)},
            payload=changes,
            confidential=True,
        )
    return True
