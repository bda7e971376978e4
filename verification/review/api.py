"""Review and exports over HTTP. Every call takes the same step as its page, with its rules."""

from typing import Literal
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Query, Router
from ninja.errors import HttpError
from ninja.pagination import PageNumberPagination, paginate
from ninja.responses import Status

from verification.accounts.access import require_role
from verification.accounts.models import Role, User
from verification.accounts.tokens import TokenRequest
from verification.checks.access import get_check, lock, require_charge
from verification.checks.forms.fields import first_error
from verification.checks.models import Check
from verification.receipts.keys import Key, act_once
from verification.review import appearances, citations, schemas, sign_offs, steps
from verification.review.forms import AppearanceForm, QueueFilter, WriteUpForm
from verification.review.models import ClaimRating, Review, Scale
from verification.review.queue import waiting
from verification.review.rules import require_revision
from verification.review.scale import Rating
from verification.review.schemas import ReviewOut
from verification.review.views.download import export_response
from verification.review.write_up import (
    FIELDS,
    fingerprints,
    proposal_name,
    save_write_up,
    speaker_field,
    stored_values,
)

router = Router()


@router.get("/scale", response=list[schemas.RatingOut])
def scale(request: TokenRequest) -> list[Rating]:
    """The newsroom's ratings."""
    return list(Scale.current().ratings.values())


@router.get("/queue", response=list[schemas.WaitingOut])
@paginate(PageNumberPagination)
def queue(request: TokenRequest, filters: Query[schemas.QueueIn]) -> QuerySet[Check]:
    """Editors: the checks that wait, longest first."""
    require_role(request.auth, Role.EDITOR)
    form = QueueFilter(filters.model_dump(), list(User.objects.editors()))
    if not form.is_valid():
        raise HttpError(422, form.errors.as_text())
    return form.narrow(waiting(filters.reason)).select_related("review__assignee")


@router.get("/checks/{uuid:check_id}/review")
def review(request: TokenRequest, check_id: UUID) -> ReviewOut:
    """The write-up, rating and decisions. Comments are for the author and editors."""
    return schemas.review_out(request.auth, get_check(request.auth, check_id))


@router.patch("/checks/{uuid:check_id}/review")
@transaction.atomic
def write(request: TokenRequest, check_id: UUID, body: schemas.WriteUpIn) -> ReviewOut:
    """Change the fields that are given. 409 if the check is no longer at `revision`."""
    check = lock(request.auth, check_id)
    require_revision(check, body.revision)
    stored = Review.of(check)
    before, main = stored_values(stored), _claim(stored, body.claim_id)
    given = body.model_dump(include={*FIELDS}, exclude_none=True)
    if main is not stored.main and stored.rated == [stored.main]:
        # An only proposal goes along to the new main claim, unless it was signed for the old one.
        given[proposal_name(stored.main)] = ""
        given[proposal_name(main)] = "" if check.corrects_id else stored.main.proposed
    if body.proposed is not None:
        given[proposal_name(main)] = body.proposed
    given |= {proposal_name(_claim(stored, pk)): label for pk, label in body.proposals.items()}
    if unknown := body.speakers.keys() - {*stored.private_speakers}:
        raise HttpError(422, _("No claim is by %(name)s.") % {"name": min(unknown)})
    given |= {speaker_field(speaker): name for speaker, name in body.speakers.items()}
    summary_format = body.summary_format or stored.summary_format
    form = WriteUpForm(stored, before | {"summary": stored.summary} | given)
    if not form.is_valid():
        raise HttpError(422, form.errors.as_text())
    values = form.values | ({"claim_id": main.claim_id} if body.claim_id else {})
    save_write_up(request.auth, check, values, fingerprints(before), summary_format)
    return review(request, check_id)


@router.post("/checks/{uuid:check_id}/pages/{int:page_id}/cite")
def cite(
    request: TokenRequest, check_id: UUID, page_id: int, body: schemas.CitationIn
) -> schemas.MarkerOut:
    """Get the marker that cites a passage wherever a Markdown summary holds it."""
    check = get_check(request.auth, check_id)
    citation = citations.cite(request.auth, check, page_id, body.quote)
    return schemas.MarkerOut(marker=citation.marker)


@router.post("/checks/{uuid:check_id}/appearances")
def add_appearance(request: TokenRequest, check_id: UUID, body: schemas.AppearanceIn) -> ReviewOut:
    """Record where a claim appeared."""
    stored = Review.of(check := get_check(request.auth, check_id))
    require_charge(request.auth, check)
    lineage = _claim(stored, body.claim_id).lineage if body.claim_id else ""
    form = AppearanceForm(stored, body.model_dump() | {"lineage": lineage})
    if not form.is_valid():
        raise HttpError(422, first_error(form))
    appearances.save_appearance(request.auth, check, form.cleaned_data)
    return review(request, check_id)


@router.delete("/checks/{uuid:check_id}/appearances/{int:appearance_id}")
def remove_appearance(request: TokenRequest, check_id: UUID, appearance_id: int) -> ReviewOut:
    appearances.remove_appearance(request.auth, get_check(request.auth, check_id), appearance_id)
    return review(request, check_id)


@router.post("/checks/{uuid:check_id}/send")
def send(request: TokenRequest, check_id: UUID) -> ReviewOut:
    """Send the check to review."""
    steps.send_to_review(request.auth, get_check(request.auth, check_id))
    return review(request, check_id)


@router.post("/checks/{uuid:check_id}/comments")
def comment(
    request: TokenRequest, check_id: UUID, body: schemas.NoteIn, key: Key = None
) -> ReviewOut:
    check = get_check(request.auth, check_id)
    act_once(request, key, lambda: steps.leave_comment(request.auth, check, body.note))
    return review(request, check_id)


@router.post("/checks/{uuid:check_id}/assign")
def assign(request: TokenRequest, check_id: UUID, body: schemas.AssigneeIn) -> ReviewOut:
    """Editors: give the check to an editor, or to nobody."""
    check = _as_editor(request, check_id)
    name = User.normalize_username(body.assignee or "")
    editor = get_object_or_404(User.objects.editors(), username=name) if name else None
    steps.assign(request.auth, check, editor)
    return review(request, check_id)


@router.post("/checks/{uuid:check_id}/flags/{int:flag_id}")
def decide(request: TokenRequest, check_id: UUID, flag_id: int, body: schemas.FlagIn) -> ReviewOut:
    """Editors: confirm a raised flag, or dismiss it with a reason."""
    steps.decide_flag(request.auth, _as_editor(request, check_id), flag_id, **body.model_dump())
    return review(request, check_id)


@router.post("/checks/{uuid:check_id}/send-back")
def send_back(request: TokenRequest, check_id: UUID, body: schemas.NoteIn) -> ReviewOut:
    """Editors: return the check to its author."""
    steps.send_back(request.auth, _as_editor(request, check_id), body.note)
    return review(request, check_id)


@router.post("/checks/{uuid:check_id}/sign-off")
def sign_off(request: TokenRequest, check_id: UUID, body: schemas.SignOffIn) -> ReviewOut:
    """Editors: rate and freeze the check. 409 if it changed, or someone else commented, since
    `revision`."""
    stored = Review.of(check := _as_editor(request, check_id))
    require_revision(check, body.revision)  # or a claim that was reworded since would be unknown
    labels = {stored.main.lineage: body.rating}
    labels |= {_claim(stored, pk).lineage: label for pk, label in body.ratings.items()}
    sign_offs.sign_off(request.auth, check, labels, body.reason, body.revision)
    return review(request, check_id)


@router.post("/checks/{uuid:check_id}/versions", response={201: ReviewOut})
def correct(request: TokenRequest, check_id: UUID, body: schemas.NoteIn) -> Status[ReviewOut]:
    """Start a correction of a signed-off check. The reply is the new draft."""
    draft = sign_offs.start_correction(request.auth, get_check(request.auth, check_id), body.note)
    return Status(201, review(request, draft.pk))


@router.get("/checks/{uuid:check_id}/export/{name}")
def export(
    request: TokenRequest,
    check_id: UUID,
    name: Literal[
        "report",
        "markdown",
        "json",
        "csv",
        "claimreview",
        "bundle",
        "readers-html",
        "readers-markdown",
    ],
    url: str = "",
    organisation: bool = False,
    claim: int | None = None,
    language: str = "",
) -> FileResponse:
    """A file. For ClaimReview, `url` is where the fact-check is published, and `claim` picks one
    rated claim. `language` is that of a readers' version, if not the check's."""
    return export_response(request, check_id, name)


def _claim(stored: Review, claim_id: int | None) -> ClaimRating:
    """No id means the main claim."""
    for each in stored.claims if claim_id else [stored.main]:
        if claim_id in (None, each.claim_id):
            return each
    raise HttpError(422, _("The check has no claim %(id)s.") % {"id": claim_id})


def _as_editor(request: TokenRequest, check_id: UUID) -> Check:
    require_role(request.auth, Role.EDITOR)
    return get_check(request.auth, check_id)
