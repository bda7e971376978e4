"""Review and exports over HTTP. Every call takes the same step as its page, with its rules."""

from typing import Literal
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from ninja import Query, Router
from ninja.errors import HttpError
from ninja.pagination import PageNumberPagination, paginate
from ninja.responses import Status

from verification.accounts.access import require_role
from verification.accounts.models import Role, User
from verification.accounts.tokens import TokenRequest
from verification.checks.access import get_check, lock
from verification.checks.models import Check
from verification.review import schemas, sign_offs, steps
from verification.review.forms import QueueFilter, WriteUpForm
from verification.review.models import Review, Scale
from verification.review.queue import waiting
from verification.review.rules import require_revision
from verification.review.scale import Rating
from verification.review.schemas import ReviewOut
from verification.review.views.download import export_response
from verification.review.write_up import fingerprints, save_write_up, stored_values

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
    before = stored_values(stored)
    form = WriteUpForm(stored, before | body.model_dump(exclude_none=True))
    if not form.is_valid():
        raise HttpError(422, form.errors.as_text())
    save_write_up(request.auth, check, form.values, fingerprints(before))
    return review(request, check_id)


@router.post("/checks/{uuid:check_id}/send")
def send(request: TokenRequest, check_id: UUID) -> ReviewOut:
    """Send the check to review."""
    steps.send_to_review(request.auth, get_check(request.auth, check_id))
    return review(request, check_id)


@router.post("/checks/{uuid:check_id}/comments")
def comment(request: TokenRequest, check_id: UUID, body: schemas.NoteIn) -> ReviewOut:
    steps.leave_comment(request.auth, get_check(request.auth, check_id), body.note)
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
    """Editors: rate and freeze the check. 409 if it is no longer at `revision`."""
    check = _as_editor(request, check_id)
    sign_offs.sign_off(request.auth, check, body.rating, body.reason, body.revision)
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
    name: Literal["report", "markdown", "json", "csv", "claimreview", "bundle"],
    url: str = "",
    organisation: bool = False,
) -> FileResponse:
    """A file. For ClaimReview, `url` is where the fact-check is published."""
    return export_response(request, check_id, name)


def _as_editor(request: TokenRequest, check_id: UUID) -> Check:
    require_role(request.auth, Role.EDITOR)
    return get_check(request.auth, check_id)
