"""The result page, and the part of it that follows a running check."""

from typing import Any
from uuid import UUID
from zlib import crc32

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from verification.accounts.access import SignedInRequest
from verification.checks.access import RefusedError, get_charge, get_readable_check, may_edit
from verification.checks.confidential import result_for
from verification.checks.edit.claims import edit_claims
from verification.checks.forms.box import ClaimsForm
from verification.checks.forms.statements import StatementsForm
from verification.checks.models import Check
from verification.review.views.panel import panel_context
from verification.screens.checks.draft_page import choosing_context, results_context
from verification.screens.checks.waiting import wait_for_news

# Each layout's page, and the parts of it that follow the check.
PLAIN, CHOOSING, DRAFT = "plain", "choosing", "draft"
_LOCKED = "-locked"  # ends the frame of a page that cannot be edited
_TEMPLATES = {
    PLAIN: ("screens/checks/detail.html", "screens/checks/update.html"),
    CHOOSING: ("drafts/choosing.html", "drafts/choosing_update.html"),
    DRAFT: ("drafts/results.html", "drafts/results_update.html"),
}


@require_safe
def detail(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    check = get_readable_check(request.user, check_id)
    layout, context = _context(request, check)
    if layout == CHOOSING:
        context |= choosing_context(StatementsForm(check))
    if not context["only_reads"]:
        context = panel_context(request.user, check) | context
    return render(request, _TEMPLATES[layout][0], context)


@require_safe
def live(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    """Asked again and again, so it does next to nothing unless the check has changed."""
    asked = request.GET
    try:
        check = get_readable_check(request.user, check_id)
        if "wait" in asked and request.META.get("wsgi.multithread"):
            wait_for_news(check, asked.get("revision", ""), "previewed" in asked)
            check = get_readable_check(request.user, check_id)
    except Http404:  # deleted, or no longer shared, since the page was drawn
        return HttpResponse(status=404, headers={"HX-Refresh": "true"})
    if "frame" in asked and asked["frame"].endswith(_LOCKED) == may_edit(request.user, check):
        return HttpResponseClientRefresh()
    if asked.get("revision") == str(check.revision) and asked.get("claim") == asked.get("shown"):
        return HttpResponse(status=204)
    layout, context = _context(request, check)
    if asked.get("frame", context["frame"]) != context["frame"]:
        return HttpResponseClientRefresh()
    context["is_brief"] = "brief" in asked
    response = render(request, _TEMPLATES[layout][1], context)
    return response if check.is_unfinished else trigger_client_event(response, "check-changed")


@require_http_methods(["GET", "HEAD", "POST"])
def statements(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    check = get_charge(request.user, check_id)
    form = StatementsForm(check, request.POST if request.method == "POST" else None)
    if not form.draft or (check.is_frozen and not form.is_bound):
        return redirect(check)
    status = 422 if form.errors else 200
    if form.is_valid():
        seen = form.cleaned_data["seen"].splitlines()
        try:
            edit_claims(request.user, check_id, *form.question(), seen, form.choice())
            return redirect(check)
        except RefusedError as refusal:
            form.data = request.POST.copy()
            form.data["seen"], status = form.current, 409  # for a second try
            form.add_error(None, str(refusal))
    context = {"check": check, "result": result_for(request.user, check, ()), "editable": True}
    return render(request, _TEMPLATES[CHOOSING][0], context | choosing_context(form), status=status)


@require_safe
def internals(request: SignedInRequest, check_id: UUID, claim_id: int) -> HttpResponse:
    result = result_for(request.user, get_readable_check(request.user, check_id), [claim_id])
    for claim in result.claims:
        if claim.stored.pk == claim_id:
            return render(request, "checks/internals.html", {"check": result.check, "claim": claim})
    raise Http404


def _context(request: SignedInRequest, check: Check) -> tuple[str, dict[str, Any]]:
    """`frame` stands for all that the page holds outside its live parts."""
    user = request.user
    editable, selected = may_edit(user, check), _selected(request, check)
    result = result_for(user, check, [selected or 0] if check.has_statements else None)
    context: dict[str, Any] = {"check": result.check, "result": result, "editable": editable}
    context["only_reads"] = not (editable or check.is_frozen)
    context["passage_button"] = "review/cite.html"
    # The form appears when it has something to ask: for a draft, or if no claim was found.
    is_asking = editable and result.article and (check.needs_confirmation or not result.claims)
    if is_asking and check.has_statements and result.draft:
        filled_from = f"{check.claimant} {result.draft.day} {result.draft.article.text}"
        return CHOOSING, context | {"frame": f"{CHOOSING}-{crc32(filled_from.encode())}"}
    locked = "" if editable else _LOCKED
    if selected and result.claims and not check.needs_confirmation:
        return DRAFT, context | results_context(result, selected) | {"frame": DRAFT + locked}
    if is_asking:
        context["claims_form"] = ClaimsForm(check)
    return PLAIN, context | {"frame": PLAIN + locked}


def _selected(request: SignedInRequest, check: Check) -> int | None:
    """Of a text's claims, the one whose evidence is shown."""
    claims = check.claims.values_list("lineage", "pk") if check.has_statements else ()
    ids = {str(lineage): pk for lineage, pk in claims}
    return ids.get(request.GET.get("claim", ""), next(iter(ids.values()), None))
