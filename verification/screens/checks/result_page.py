"""The result page, and the part of it that follows a running check."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from verification.accounts.access import SignedInRequest
from verification.accounts.models import User
from verification.checks.access import get_check, may_edit
from verification.checks.confidential import result_for
from verification.checks.forms.box import ClaimsForm
from verification.checks.models import Check
from verification.review.views.panel import panel_context


@require_safe
def detail(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    check = get_check(request.user, check_id)
    context = panel_context(request.user, check) | _context(request.user, check)
    return render(request, "screens/checks/detail.html", context)


@require_safe
def live(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    """Asked several times a second, so it does next to nothing unless the check has changed."""
    check = get_check(request.user, check_id)
    if request.GET.get("revision") == str(check.revision):
        return HttpResponse(status=204)
    response = render(request, "screens/checks/update.html", _context(request.user, check))
    return response if check.is_unfinished else trigger_client_event(response, "check-changed")


@require_safe
def internals(request: SignedInRequest, check_id: UUID, claim_id: int) -> HttpResponse:
    check = get_check(request.user, check_id)
    for claim in result_for(request.user, check).claims:
        if claim.stored.pk == claim_id:
            return render(request, "checks/internals.html", {"check": check, "claim": claim})
    raise Http404


def _context(user: User, check: Check) -> dict[str, Any]:
    result = result_for(user, check)
    context: dict[str, Any] = {"check": check, "result": result, "editable": may_edit(user, check)}
    # The form appears when it has something to ask: for a draft, or if no claim was found.
    if context["editable"] and result.article and (check.needs_confirmation or not result.claims):
        context["claims_form"] = ClaimsForm(check)
    return context
