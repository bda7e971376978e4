"""Checks over HTTP. Nearly every call answers with the check as it then stands."""

import json
from datetime import datetime
from typing import Any
from uuid import UUID

import pydantic
from django import forms
from django.core.exceptions import ValidationError
from django.http import Http404
from ninja import Field, Router, Schema, Status, errors
from ninja.errors import HttpError
from ninja.pagination import PageNumberPagination, paginate
from pydantic import NonNegativeInt

from verification.accounts.models import Desk, User
from verification.accounts.tokens import TokenRequest
from verification.checks.access import get_check, get_readable_check, in_charge, require_charge
from verification.checks.confidential import public_result
from verification.checks.display.json_result import CheckOut, check_out
from verification.checks.display.results import load_result
from verification.checks.edit import additions, claims, corrections, deletion
from verification.checks.edit.release import release
from verification.checks.forms.box import read_submission
from verification.checks.forms.evidence import NoteForm, QueryForm, UrlForm
from verification.checks.forms.fields import first_error
from verification.checks.forms.filters import FilterForm
from verification.checks.forms.page import field_name, page_form
from verification.checks.forms.statements import Placed, chosen_form
from verification.checks.images.seen_before import seen_before
from verification.checks.intake.submissions import submit
from verification.checks.models import Check
from verification.checks.run import queue
from verification.engine.evidence.findings import PageLabel, PassageLabel, Stance
from verification.receipts.keys import Key, act_once

router = Router()
_MULTIPART = "multipart/form-data"


class CheckIn(Schema):
    input: str
    language: str | None = None
    claimant: str | None = None
    made_on: str | None = None
    second_wording: str | None = None
    providers: list[str] | None = None


class StatusOut(Schema):
    id: UUID
    status: str


class PlacedClaimIn(Schema):
    """A claim in any words, and the place in the article's text that it is taken from."""

    text: str
    start: NonNegativeInt
    end: NonNegativeInt


def _placed(claim: str | PlacedClaimIn) -> Placed:
    return (claim, None) if isinstance(claim, str) else (claim.text, (claim.start, claim.end))


class ClaimsIn(Schema):
    """What is left out stays as it is. `statements` are places in `article.statements`, from 0."""

    claims: list[str | PlacedClaimIn] | None = None
    statements: list[int] | None = None
    links: bool | None = None
    language: str | None = None
    providers: list[str] | None = None


class EvidenceIn(Schema):
    """One of: a `query`, a `url`, or a note's `title` and `text`, perhaps with `said_on`."""

    query: str | None = None
    url: str | None = None
    title: str | None = None
    text: str | None = None
    said_on: str | None = None


class PassageIn(Schema):
    start: int
    end: int
    label: PassageLabel | None = None
    stance: Stance | None = None


class PageIn(Schema):
    """What is left out stays as it is."""

    page_label: PageLabel | None = None
    date: str | None = None
    byline: str | None = None
    excluded: bool | None = None
    confidential: bool | None = None
    passages: list[PassageIn] = []


class ReleaseIn(Schema):
    released: bool = True


class CheckRow(Schema):
    id: UUID
    title: str = Field(alias="shown_title")
    language: str
    status: str
    state: str
    verdict: str
    created_at: datetime


_FIELDS = CheckIn.model_json_schema()
_FILE = {"file": {"type": "string", "format": "binary"}}
_FORM = {"type": "object", "properties": _FILE | _FIELDS["properties"], "required": ["file"]}
_JSON_OR_FILE = {
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": _FIELDS}, _MULTIPART: {"schema": _FORM}},
    }
}


@router.post("", response={202: CheckOut}, openapi_extra=_JSON_OR_FILE)
def create_check(request: TokenRequest, key: Key = None) -> Status[CheckOut]:
    """Send JSON, or a form with an image or a document as `file` and perhaps a caption as `input`.

    A pasted article or a file is put only to the library until its claims are confirmed.
    """
    fields, file = _check_in(request).dict(), request.FILES.get("file")
    try:
        submission = read_submission(Desk.current(), file, **fields)
    except ValidationError as error:
        raise HttpError(422, error.messages[0]) from error
    check_id = act_once(request, key, lambda: submit(submission, request.auth).pk)
    return Status(202, read_check(request, UUID(check_id)))


@router.get("", response=list[CheckRow])
@paginate(PageNumberPagination, page_size=50)
def list_checks(
    request: TokenRequest,
    q: str = "",
    verdict: str = "",
    state: str = "",
    language: str = "",
    shared: bool = False,
) -> Any:
    form = FilterForm(
        {"q": q, "verdict": verdict, "state": state, "language": language, "shared": shared}
    )
    cleaned(form)
    return form.checks(request.auth).defer("input")


@router.get("/{uuid:check_id}", response=CheckOut)
def read_check(request: TokenRequest, check_id: UUID) -> CheckOut:
    """Confidential files and notes are left out. So is a colleague's unreleased draft."""
    check = get_readable_check(request.auth, check_id)
    insider = in_charge(request.auth, check)
    result = load_result(check, confidential=False) if insider else public_result(check)
    seen = seen_before(result.article.stored, request.auth) if result.article else []
    return check_out(result, seen)


@router.get("/{uuid:check_id}/status", response=StatusOut)
def read_status(request: TokenRequest, check_id: UUID) -> Check:
    """Ask this while you wait. Building a long result again and again slows the check down."""
    return get_readable_check(request.auth, check_id)


@router.delete("/{uuid:check_id}", response={204: None})
def delete_check(request: TokenRequest, check_id: UUID) -> Status[None]:
    """Its author or an editor, before sign-off. The trail keeps that it happened, and no text."""
    deletion.delete_check(request.auth, check_id)
    return Status(204, None)


@router.delete("/{uuid:check_id}/pages/{int:page_id}", response={202: CheckOut})
def delete_page(request: TokenRequest, check_id: UUID, page_id: int) -> Status[CheckOut]:
    """Delete a URL, file or note that a person added. The verdict is recomputed."""
    deletion.delete_addition(request.auth, check_id, page_id)
    return Status(202, read_check(request, check_id))


@router.post("/{uuid:check_id}/release", response=CheckOut)
def release_check(request: TokenRequest, check_id: UUID, body: ReleaseIn) -> CheckOut:
    """The author: show the pasted text and withdrawn wordings to colleagues and in exports."""
    release(request.auth, check_id, body.released)
    return read_check(request, check_id)


@router.post("/{uuid:check_id}/claims", response={202: CheckOut})
def set_claims(request: TokenRequest, check_id: UUID, body: ClaimsIn) -> Status[CheckOut]:
    """Edit the claims, or confirm those of a pasted article, which lets them go outside."""
    check = get_check(request.auth, check_id)
    require_charge(request.auth, check)
    own = None if body.claims is None else [_placed(claim) for claim in body.claims]
    settings = body.dict(exclude_none=True, exclude={"claims", "statements"})
    try:
        form = chosen_form(check, own, body.statements, **settings)
    except ValidationError as error:
        raise HttpError(422, error.messages[0]) from error
    claims.edit_claims(request.auth, check_id, *form.question(), choice=form.choice())
    return Status(202, read_check(request, check_id))


@router.post("/{uuid:check_id}/claims/{int:claim_id}/evidence", response={202: CheckOut})
def add_evidence(
    request: TokenRequest, check_id: UUID, claim_id: int, body: EvidenceIn, key: Key = None
) -> Status[CheckOut]:
    """The verdict is recomputed. A note is confidential."""
    if not get_check(request.auth, check_id).claims.filter(pk=claim_id).exists():
        raise Http404
    where = (request.auth, check_id, claim_id)
    act_once(request, key, lambda: _add_evidence(where, body.dict(exclude_none=True)))
    return Status(202, read_check(request, check_id))


def _add_evidence(where: tuple[User, UUID, int], data: dict[str, Any]) -> None:
    match sorted(data):
        case ["query"]:
            corrections.add_query(*where, **cleaned(QueryForm(data)))
        case ["url"]:
            additions.add_url(*where, **cleaned(UrlForm(data)))
        case ["text", "title"] | ["said_on", "text", "title"]:
            additions.add_note(*where, **cleaned(NoteForm(data)))
        case _:
            raise HttpError(422, EvidenceIn.__doc__ or "")


@router.post("/{uuid:check_id}/pages/{int:page_id}", response={202: CheckOut})
def correct_page(
    request: TokenRequest, check_id: UUID, page_id: int, body: PageIn
) -> Status[CheckOut]:
    """The verdict is recomputed. `start` and `end` count characters of the page's text."""
    check = get_check(request.auth, check_id)
    require_charge(request.auth, check)
    data = body.dict(exclude_none=True, exclude={"passages"})
    for passage in body.passages:
        for kind, value in (("passage_label", passage.label), ("stance", passage.stance)):
            if value:
                data[field_name(kind, (passage.start, passage.end))] = value
    fields = page_form(check, page_id, data).fields
    if unknown := sorted(data.keys() - fields.keys()):
        raise HttpError(422, f"This page has no {unknown[0]}.")
    data |= {f"initial-{name}": str(fields[name].initial) for name in data}
    cleaned(form := page_form(check, page_id, data))
    corrections.correct_page(request.auth, check_id, page_id, form.changes())
    return Status(202, read_check(request, check_id))


@router.post("/{uuid:check_id}/cancel", response=CheckOut)
def cancel_check(request: TokenRequest, check_id: UUID) -> CheckOut:
    queue.cancel(request.auth, check_id)
    return read_check(request, check_id)


@router.post("/{uuid:check_id}/retry", response={202: CheckOut})
def retry_check(request: TokenRequest, check_id: UUID) -> Status[CheckOut]:
    queue.retry(request.auth, check_id)
    return Status(202, read_check(request, check_id))


def _check_in(request: TokenRequest) -> CheckIn:
    """Ninja takes one kind of body for a call, and this one has two."""
    sent: object
    if request.content_type == _MULTIPART:
        providers = " ".join(request.POST.getlist("providers")).replace(",", " ").split()
        sent = {"input": "", **request.POST.dict(), "providers": providers or None}
    else:
        try:
            sent = json.loads(request.body or "{}")
        except (ValueError, RecursionError) as error:
            raise HttpError(400, "Cannot parse request body") from error
    try:
        return CheckIn.model_validate(sent)
    except pydantic.ValidationError as error:
        faults = error.errors(include_url=False, include_input=False, include_context=False)
        raise errors.ValidationError(
            [{**f, "loc": ("body", "body", *f["loc"])} for f in faults]
        ) from error


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise HttpError(422, first_error(form))
    return form.cleaned_data
