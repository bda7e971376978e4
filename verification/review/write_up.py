"""The headline, summary, speakers, ratings and reply, saved so that two writers lose nothing."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import Event, record_many
from verification.checks.access import RefusedError, editing, lock
from verification.checks.models import Check
from verification.review.markup import as_markdown
from verification.review.models import ClaimRating, Review

FIELDS = ("headline", "summary", "reply_status", "reply")


class ClashError(RefusedError):
    """Somebody else has saved other text in a field that this writer changed too."""

    def __init__(self, theirs: dict[str, Any]) -> None:
        super().__init__(_("Someone else changed this while you were writing."))
        self.theirs = theirs


def proposal_name(rated: ClaimRating) -> str:
    """Each claim's proposed rating is a field of its own, so two people can share the rating."""
    return f"proposed-{rated.lineage}"


def speaker_field(speaker: str) -> str:
    return f"speaker-{fingerprint(speaker)}"


def stored_values(review: Review) -> dict[str, Any]:
    """The summary is given as Markdown, however it is stored."""
    values = {name: getattr(review, name) for name in FIELDS}
    values |= {"summary": review.markdown, "claim_id": review.main.claim_id}
    values |= {speaker_field(one): review.speakers.get(one, "") for one in review.private_speakers}
    return values | {proposal_name(each): each.proposed for each in review.claims}


def fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:16]


def fingerprints(values: Mapping[str, Any]) -> dict[str, str]:
    """A short stand-in for each value, which a writer sends back to say what they started from."""
    return {name: fingerprint(value) for name, value in values.items()}


@transaction.atomic
def save_write_up(
    user: User,
    check: Check,
    values: Mapping[str, Any],
    seen: Mapping[str, str],
    summary_format: str = Review.Format.MARKDOWN,
) -> bool:
    """Save the fields that this writer changed, and say whether there were any.

    `seen` holds the fingerprints of the values that they started from. Fields that they left
    alone keep whatever others have saved since.
    """
    review = Review.of(lock(user, check.pk))
    stored = stored_values(review)
    mine, current = fingerprints(values), fingerprints(stored)
    if summary_format == Review.Format.PLAIN and "summary" in values:
        mine["summary"] = fingerprint(as_markdown(values["summary"]))
    changes = {
        name: value
        for name, value in values.items()
        if name in stored and mine[name] not in (seen.get(name), current[name])
    }
    if not changes:
        return False
    with editing(user, check.pk):
        if theirs := {name: stored[name] for name in changes if current[name] != seen.get(name)}:
            raise ClashError(theirs)
        review.lost_proposals.delete()
        events = [
            _propose(user, each, changes.pop(proposal_name(each)))
            for each in review.claims
            if proposal_name(each) in changes
        ]
        events += [
            _name(user, review, speaker, changes.pop(speaker_field(speaker)))
            for speaker in review.private_speakers
            if speaker_field(speaker) in changes
        ]
        for name, value in changes.items():
            setattr(review, name, value)
        if "summary" in changes:
            review.summary_format = summary_format
        review.save()
        if changes:
            # Confidential, because a draft may name a source that the final text leaves out.
            facts = {"fields": list(changes)}
            events.append(Event("review.written", user, check.pk, facts, changes, True))
        record_many(events)
    return True


def _name(user: User, review: Review, speaker: str, name: str) -> Event:
    review.name_speaker(speaker, name)
    return Event("speakers.named", user, review.pk, {}, {"speaker": name}, True)


def _propose(user: User, rated: ClaimRating, label: str) -> Event:
    rated.proposed = label
    rated.save()
    facts = {"claim": rated.claim_id, "proposed": label}
    return Event("review.proposed", user, rated.in_check_id, facts)
