from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from verification.accounts.access import SignedInRequest
from verification.accounts.models import User
from verification.checks.access import RefusedError, get_charge, get_check
from verification.checks.same_claims import on_same_claims
from verification.sharing.forms import EVERYONE, ShareForm
from verification.sharing.on_it import on_same_input
from verification.sharing.shares import NEWSROOM, Rights, require_sharer, set_shares
from verification.text_field import storable


@require_POST
def share(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    check = get_check(request.user, check_id)
    require_sharer(request.user, check)
    form = ShareForm(check, request.POST)
    if form.is_valid():
        return _change(request, check_id, form.rights, _("The check is shared."))
    messages.error(request, _("Choose a colleague who can sign in, or the whole newsroom."))
    return redirect("checks:detail", check_id)


@require_POST
def take_back(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    name = storable(request.POST.get("who", EVERYONE))
    colleague = NEWSROOM if name == EVERYONE else get_object_or_404(User, username=name)
    return _change(request, check_id, {colleague: None}, _("The share is taken back."))


def _change(request: SignedInRequest, check_id: UUID, rights: Rights, done: str) -> HttpResponse:
    try:
        set_shares(request.user, check_id, rights)
        messages.success(request, done)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect("checks:detail", check_id)


@require_POST
def on_it(request: SignedInRequest) -> HttpResponse:
    """Asked as the box is typed in."""
    claims = on_same_input(request.user, request.POST.get("input", ""))
    return render(request, "sharing/on_it.html", {"claims": claims})


@require_safe
def also_on_it(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    claims = on_same_claims(request.user, get_charge(request.user, check_id))
    return render(request, "sharing/on_it.html", {"claims": claims})
