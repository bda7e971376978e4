"""What the review API takes and gives."""

from datetime import date, datetime
from typing import Annotated, Literal
from uuid import UUID

from ninja import Field, Schema
from pydantic import StringConstraints

from verification.accounts.models import User
from verification.checks.access import in_charge
from verification.checks.models import Check
from verification.engine.retrieval.urls import is_web_url
from verification.review.citations import CitedText, Source
from verification.review.forms import NOTE_LENGTH
from verification.review.models import Appearance, FlagDecision, Review
from verification.review.omissions import omissions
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
    headline: str | None = None
    summary: str | None = None
    summary_format: Review.Format | None = Field(
        None, description="How to read `summary`. It is plain until it is written as Markdown."
    )
    proposals: dict[int, str] = Field(
        default_factory=dict, description="A rating for each claim's id. Empty withdraws it."
    )
    speakers: dict[str, str] = Field(
        default_factory=dict,
        description="For a pasted text's speakers, the names that readers get.",
    )
    claim_id: int | None = Field(None, description="The main claim; by default the first rated.")
    proposed: str | None = Field(None, description="A rating for the main claim.")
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
    rating: str = Field("", description="A rating for the main claim.")
    ratings: dict[int, str] = Field(
        default_factory=dict, description="A rating for each claim's id. The rest stay unrated."
    )
    reason: Note = ""


class CitationIn(Schema):
    quote: Note = Field("", description="Words of the page. Empty cites it as a whole.")


class AppearanceIn(Schema):
    url: str = ""
    archive_url: str = ""
    speaker: str = ""
    date: str = Field("", description="YYYY-MM-DD")
    claim_id: int | None = Field(None, description="By default, every claim.")


class RatingOut(Schema):
    label: str
    value: int | None
    best: int | None


class RatedClaimOut(Schema):
    claim_id: int | None
    text: str
    proposed: str
    rating: RatingOut | None
    citations: list[int | None]


class CitationOut(Schema):
    marker: str
    number: int | None = Field(description="Null unless readers see it.")
    url: str | None
    title: str | None
    quote: str


class MarkerOut(Schema):
    marker: str


class AppearanceOut(Schema):
    id: int | None
    claim_id: int | None
    url: str
    archive_url: str
    speaker: str
    date: date | None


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
    headline: str
    summary: str
    summary_format: str
    claim_id: int | None
    proposed: str
    reply_status: str
    reply: str
    speakers: dict[str, str] = Field(description="For those who may see the pasted text.")
    assignee: str | None
    rating: RatingOut | None
    ratings: list[RatedClaimOut]
    citations: list[CitationOut]
    appearances: list[AppearanceOut]
    warnings: list[str]
    signed_off_by: str | None
    signed_off_at: datetime | None
    decisions: list[DecisionOut]
    comments: list[CommentOut]


def citation_out(source: Source) -> CitationOut:
    page = source.page
    return CitationOut(
        marker=source.citation.marker,
        number=source.number,
        url=page.url if page and is_web_url(page.url) else None,
        title=page.title if page else None,
        quote=source.quote,
    )


def appearance_out(review: Review, place: Appearance) -> AppearanceOut:
    claims = {each.lineage: each.claim_id for each in review.claims}
    return AppearanceOut(
        id=place.pk,
        claim_id=claims.get(place.lineage) if place.lineage else None,
        url=place.url,
        archive_url=place.archive_url,
        speaker=place.speaker,
        date=place.date,
    )


def review_out(user: User, check: Check) -> ReviewOut:
    review, insider = Review.of(check), in_charge(user, check)
    text, main = CitedText.of(review), review.main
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
        summary_format=review.summary_format,
        speakers={one: review.speakers.get(one, "") for one in review.private_speakers if insider},
        claim_id=main.claim_id if review.claim or review.rated else None,
        proposed=main.proposed,
        assignee=review.assignee.username if review.assignee else None,
        rating=RatingOut.model_validate(main.rating) if main.rating else None,
        ratings=[
            RatedClaimOut(
                claim_id=each.claim_id,
                text=each.statement.text,
                proposed=each.proposed,
                rating=RatingOut.model_validate(each.rating) if each.rating else None,
                citations=[source.number for source in text.for_claim(each)],
            )
            for each in review.claims
        ],
        citations=[
            citation_out(source) for source in (text.sources if insider else text.published)
        ],
        appearances=[appearance_out(review, place) for place in review.appearances],
        warnings=omissions(review, text, review.rated),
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
