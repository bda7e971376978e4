"""The one-click actions on a check."""

from collections.abc import Callable
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from verification.accounts.access import SignedInRequest
from verification.checks.access import RefusedError
from verification.checks.edit import claims, corrections
from verification.checks.run import queue


@require_POST
def cancel(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    return _act(request, lambda: queue.cancel(request.user, check_id))


@require_POST
def retry(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    return _act(request, lambda: queue.retry(request.user, check_id))


@require_POST
def switch_focus(request: SignedInRequest, check_id: UUID, claim_id: int) -> HttpResponse:
    return _act(request, lambda: claims.switch_focus(request.user, check_id, claim_id))


@require_POST
def search_again(request: SignedInRequest, check_id: UUID, claim_id: int) -> HttpResponse:
    return _act(request, lambda: claims.search_again(request.user, check_id, claim_id))


@require_POST
def exclude_later(request: SignedInRequest, check_id: UUID, claim_id: int) -> HttpResponse:
    exclude = bool(request.POST.get("exclude"))
    return _act(
        request, lambda: corrections.exclude_later(request.user, check_id, claim_id, exclude)
    )


def _act(request: SignedInRequest, action: Callable[[], None]) -> HttpResponse:
    try:
        action()
        response = render(request, "checks/notice.html")
    except RefusedError as refusal:
        response = render(request, "checks/notice.html", {"refusal": refusal}, status=409)
    return trigger_client_event(response, "check-edited")
