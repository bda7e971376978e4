"""What the review API takes and gives."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from ninja import Field, Schema
from pydantic import StringConstraints

from verification.accounts.models import User
from verification.checks.access import in_charge
from verification.checks.models import Check
from verification.review.forms import NOTE_LENGTH
from verification.review.models import FlagDecision, Review
from verification.review.write_up import FIELDS

# PostgreSQL stores no NUL.
Note = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=NOTE_LENGTH, pattern=r"^[^\x00]*$")
]


class QueueIn(Schema):
    reason: Literal["", "sent", "conflict", "flagged"] = ""
    q: str = ""
    assignee: str = Field("", description="A user name, or `(nobody)`.")
    language: str = ""


class WriteUpIn(Schema):
    revision: int
    summary: str | None = None
    claim_id: int | None = Field(None, description="The claim to be rated; by default the first.")
    proposed: str | None = None
    reply_status: Review.Reply | None = None
    reply: str | None = None


class NoteIn(Schema):
    note: Note


class AssigneeIn(Schema):
    assignee: Note | None


class FlagIn(Schema):
    outcome: Literal["confirmed", "dismissed"]
    reason: Note = ""
    replacing: str = Field("", description="The earlier outcome, to change a decision.")


class SignOffIn(Schema):
    revision: int
    rating: str
    reason: Note = ""


class RatingOut(Schema):
    label: str
    value: int | None
    best: int | None


class WaitingOut(Schema):
    id: UUID
    title: str
    language: str
    verdict: str
    author: str | None = Field(None, alias="author.username")
    assignee: str | None = Field(None, alias="review.assignee.username")
    since: datetime
    sent: bool
    conflict: bool
    flagged: bool


class DecisionOut(Schema):
    flag_id: int
    outcome: str
    by: str
    reason: str | None


class CommentOut(Schema):
    by: str
    at: datetime
    kind: str
    text: str


class ReviewOut(Schema):
    id: UUID
    state: str
    version: int
    revision: int
    corrects: UUID | None
    correction_note: str
    summary: str
    claim_id: int | None
    proposed: str
    reply_status: str
    reply: str
    assignee: str | None
    rating: RatingOut | None
    signed_off_by: str | None
    signed_off_at: datetime | None
    decisions: list[DecisionOut]
    comments: list[CommentOut]


def review_out(user: User, check: Check) -> ReviewOut:
    review, insider = Review.of(check), in_charge(user, check)
    decisions = FlagDecision.objects.filter(flag__in_check=check).select_related("by")
    if not insider:
        decisions = decisions.filter(flag__page__confidential=False)
    return ReviewOut(
        id=check.pk,
        state=check.state,
        version=check.version,
        revision=check.revision,
        corrects=check.corrects_id,
        correction_note=check.correction_note,
        **{name: getattr(review, name) for name in FIELDS},
        assignee=review.assignee.username if review.assignee else None,
        rating=RatingOut.model_validate(review.rating) if review.rating else None,
        signed_off_by=review.signed_by.username if review.signed_by else None,
        signed_off_at=review.signed_at,
        decisions=[
            DecisionOut(
                flag_id=d.pk,
                outcome=d.outcome,
                by=d.by.username,
                reason=d.reason if insider else None,
            )
            for d in decisions
        ],
        comments=[
            CommentOut(by=comment.by.username, at=comment.at, kind=comment.kind, text=comment.text)
            for comment in (check.comments.select_related("by") if insider else ())
        ],
    )
