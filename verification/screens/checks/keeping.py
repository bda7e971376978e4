"""Release a check's confidential words, or delete a check or what was added to it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from verification.accounts.access import SignedInRequest
from verification.checks.access import RefusedError, get_check
from verification.checks.edit import deletion
from verification.checks.edit.release import release


@require_POST
def set_release(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    release(request.user, check_id, bool(request.POST.get("released")))
    return redirect("checks:detail", check_id)


@require_POST
def delete_check(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    signed = get_check(request.user, check_id).corrects
    try:
        deletion.delete_check(request.user, check_id)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("checks:detail", check_id)
    if signed:
        messages.success(request, _("The correction is discarded."))
        return redirect(signed)
    messages.success(request, _("The check is deleted."))
    return redirect("checks:list")


@require_POST
def delete_addition(request: SignedInRequest, check_id: UUID, page_id: int) -> HttpResponse:
    try:
        deletion.delete_addition(request.user, check_id, page_id)
        messages.success(request, _("It is deleted, and the verdict is recomputed without it."))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect("checks:detail", check_id)
