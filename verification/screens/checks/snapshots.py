"""A page as it was read, shown as inert text, and its erasure."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from verification.accounts.access import SignedInRequest, role_required
from verification.accounts.models import Role
from verification.checks.access import get_check, in_charge
from verification.checks.forms.fields import LineField
from verification.checks.models import StoredPage
from verification.checks.store.page_rows import load_articles
from verification.review.erasure import erase_page


class EraseForm(forms.Form):
    reason = LineField(
        label=_("Reason"),
        help_text=_("The trail keeps the reason, so do not quote the text."),
        max_length=500,
    )


@require_safe
def snapshot(request: SignedInRequest, check_id: UUID, page_id: int) -> HttpResponse:
    return _show(request, _page(request, check_id, page_id), EraseForm())


@require_POST
@role_required(Role.ADMIN)
def erase(request: SignedInRequest, check_id: UUID, page_id: int) -> HttpResponse:
    page, form = _page(request, check_id, page_id), EraseForm(request.POST)
    if not form.is_valid():
        return _show(request, page, form)
    erase_page(page, request.user, form.cleaned_data["reason"])
    messages.success(request, _("The text is erased, from every check that held it."))
    return redirect("checks:snapshot", check_id, page_id)


def _page(request: SignedInRequest, check_id: UUID, page_id: int) -> StoredPage:
    check = get_check(request.user, check_id)
    pages = check.pages.all()
    if not in_charge(request.user, check):
        pages = pages.filter(confidential=False)
    return get_object_or_404(pages, pk=page_id)


def _show(request: SignedInRequest, page: StoredPage, form: EraseForm) -> HttpResponse:
    context = {"page": page, "article": load_articles([page]).get(page.pk), "form": form}
    return render(request, "checks/snapshot.html", context)
