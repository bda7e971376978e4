"""The forms inside a result page. Each swaps only itself, so nothing typed elsewhere is lost."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django_htmx.http import trigger_client_event

from verification.accounts.access import SignedInRequest
from verification.checks.access import RefusedError, get_check, require_charge
from verification.checks.edit import additions, claims, corrections
from verification.checks.forms.box import ClaimsForm
from verification.checks.forms.evidence import FileForm, NoteForm, PiecesForm, QueryForm, UrlForm
from verification.checks.forms.page import PageForm, page_form
from verification.checks.forms.speaker import SpeakerForm
from verification.checks.models import Check, CheckedClaim
from verification.review.forms import AmendmentForm
from verification.review.sign_offs import amend_note

Form = TypeVar("Form", bound=forms.Form)
ADDITIONS = {"query": QueryForm, "url": UrlForm, "file": FileForm, "note": NoteForm}
ASKED = _("Requested. Its outcome is listed here.")  # the worker does it later, and may fail


def edit_claims(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    check = _check(request, check_id)

    def save(form: ClaimsForm) -> None:
        given = form.cleaned_data
        form.data = {**dict(request.POST.items()), "seen": form.current}  # for a second try
        form.data["providers"] = providers = given.get("providers", check.providers)
        seen = given["seen"].splitlines()
        claims.edit_claims(
            request.user, check_id, given["claims"], given["language"], providers, seen
        )
        check.refresh_from_db()

    return _island(request, lambda data: ClaimsForm(check, data), save, _("Check these claims"))


def edit_speaker(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    check = _check(request, check_id)

    def build(data: Any) -> SpeakerForm:
        initial = {"claimant": check.claimant, "made_on": check.made_on}
        return SpeakerForm(data, initial=initial, auto_id="speaker-%s")

    def save(form: SpeakerForm) -> None:
        seen = form.seen()
        now = {f"initial-{name}": form.initial[name] or "" for name in form.changed_data}
        form.data = request.POST.dict() | now  # for a second try
        claims.set_speaker(request.user, check_id, form.cleaned_data, seen)
        check.refresh_from_db()

    return _island(request, build, save, _("Save and search again"))


def correction_note(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    check = _check(request, check_id)

    def build(data: Any) -> AmendmentForm:
        initial = dict.fromkeys(["note", "seen"], check.correction_note)
        return AmendmentForm(data, initial=initial, auto_id="amend-%s")

    def save(form: AmendmentForm) -> None:
        form.data = request.POST.dict() | {"seen": check.correction_note}  # for a second try
        amend_note(request.user, check, **form.cleaned_data)
        check.refresh_from_db()

    return _island(request, build, save, _("Save"))


def correct_page(request: SignedInRequest, check_id: UUID, page_id: int) -> HttpResponse:
    check = _check(request, check_id)

    def save(form: PageForm) -> None:
        try:
            corrections.correct_page(request.user, check_id, page_id, form.changes())
        except corrections.ConflictError as conflict:
            form.show_conflict(conflict)

    build = partial(page_form, check, page_id)
    return _island(request, build, save, _("Save and recompute"), "checks/page_form.html")


def add(request: SignedInRequest, check_id: UUID, claim_id: int, what: str) -> HttpResponse:
    # An open form outlives a rewording of its claim.
    named = get_object_or_404(CheckedClaim.with_retired, in_check=check_id, pk=claim_id)
    claim = get_object_or_404(_check(request, check_id).claims, lineage=named.lineage)

    def build(data: Any) -> forms.Form:
        return ADDITIONS[what](
            data, request.FILES if data is not None else None, f"add-{claim.lineage}-%s"
        )

    def save(form: forms.Form) -> None:
        where, given = (request.user, check_id, claim.pk), form.cleaned_data
        match what:
            case "query":
                corrections.add_query(*where, **given)
            case "url":
                additions.add_url(*where, **given)
            case "note":
                additions.add_note(*where, **given)
            case "file":
                file = given["file"]
                additions.add_file(*where, file.name, file.content_type or "", file.read())

    button = _("Search") if what == "query" else _("Add and recompute")
    return _island(request, build, save, button, saved_text=None if what == "note" else ASKED)


def earlier_pieces(request: SignedInRequest, check_id: UUID, page_id: int) -> HttpResponse:
    page = get_object_or_404(_check(request, check_id).pages.current(), pk=page_id)

    def build(data: Any) -> PiecesForm:
        urls = "\n".join(page.earlier_pieces.values_list("url", flat=True))
        return PiecesForm(data, initial={"urls": urls}, auto_id=f"pieces-{page_id}-%s")

    def save(form: PiecesForm) -> None:
        corrections.give_earlier_pieces(request.user, check_id, page_id, form.cleaned_data["urls"])

    return _island(request, build, save, _("Compare again"), saved_text=ASKED)


def _check(request: SignedInRequest, check_id: UUID) -> Check:
    check = get_check(request.user, check_id)
    require_charge(request.user, check)
    return check


def _island(
    request: SignedInRequest,
    build: Callable[[Any], Form],
    save: Callable[[Form], None],
    button: Any,
    template: str = "checks/form.html",
    saved_text: Any = None,
) -> HttpResponse:
    """Show a form; or save it, show it afresh, and have the results follow the change."""
    form = build(request.POST if request.method == "POST" else None)
    context = {"form": form, "button": button, "action": request.path, "saved_text": saved_text}
    status = 422 if form.errors else 200
    if form.is_valid():
        try:
            save(form)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        if not form.errors:
            response = render(request, template, {**context, "form": build(None), "saved": True})
            return trigger_client_event(response, "check-edited")
        status = 409
    return render(request, template, context, status=status)
