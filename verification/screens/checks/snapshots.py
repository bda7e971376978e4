"""A page as it was read, shown as inert text, and its erasure."""

from uuid import UUID

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from verification.accounts.access import SignedInRequest, role_required
from verification.accounts.models import Role
from verification.audit.erasure import ERASED
from verification.audit.models import TrailEntry
from verification.checks.access import get_readable_check
from verification.checks.confidential import pages_for
from verification.checks.forms.fields import LineField
from verification.checks.models import StoredPage
from verification.checks.store.page_rows import load_articles
from verification.review.copies import find_copies, going_together
from verification.review.erasure import MAX_REASON, erase_page
from verification.review.erasure_report import ErasureReport


class EraseForm(forms.Form):
    reason = LineField(
        label=_("Reason"),
        help_text=_("The trail keeps the reason, so do not quote the text."),
        max_length=MAX_REASON,
    )


@require_safe
def snapshot(request: SignedInRequest, check_id: UUID, page_id: int) -> HttpResponse:
    page = _page(request, check_id, page_id)
    context = {"page": page, "article": load_articles([page]).get(page.pk)}
    return render(request, "checks/snapshot.html", context)


@role_required(Role.ADMIN)
@require_http_methods(["GET", "HEAD", "POST"])
def erase(request: SignedInRequest, check_id: UUID, page_id: int) -> HttpResponse:
    page, also = _page(request, check_id, page_id), request.POST.getlist("also")
    form = EraseForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        entry = erase_page(page, request.user, form.cleaned_data["reason"], also)
        return redirect("checks:erasure", entry.number)
    copies = find_copies(page)
    context = {
        "page": page,
        "form": form,
        "certain": [copy for copy in copies if not copy.is_near],
        "near": going_together(copy for copy in copies if copy.is_near),
        "also": also,
    }
    return render(request, "checks/erase.html", context)


@role_required(Role.ADMIN)
@require_safe
def erasure(request: SignedInRequest, number: int) -> HttpResponse:
    entry = get_object_or_404(TrailEntry, pk=number, action=ERASED)
    if "left" not in entry.facts:
        raise Http404
    return render(request, "checks/erasure.html", {"report": ErasureReport(entry)})


def _page(request: SignedInRequest, check_id: UUID, page_id: int) -> StoredPage:
    check = get_readable_check(request.user, check_id)
    return get_object_or_404(pages_for(request.user, check), pk=page_id)
