"""Past checks."""

from django.core.paginator import Paginator
from django.db.models import Prefetch, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from verification.accounts.access import SignedInRequest
from verification.checks.forms.filters import FilterForm
from verification.checks.models import Check, CheckedClaim
from verification.checks.run import queue

PER_PAGE = 25


def for_rows(checks: QuerySet[Check]) -> QuerySet[Check]:
    """Just what `screens/checks/row.html` shows."""
    claims = Prefetch(
        "claims", CheckedClaim.objects.only("in_check", "verdict", "search_incomplete")
    )
    unshown = ("input", "search_text", "review__summary", "review__reply")
    return checks.select_related("author", "review").prefetch_related(claims).defer(*unshown)


@require_safe
def listing(request: SignedInRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    checks = for_rows(form.checks(request.user))
    page = Paginator(checks, PER_PAGE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "live": any(check.is_unfinished for check in page)}
    if batch := form.cleaned_data.get("batch"):
        members = Check.objects.visible_to(request.user).filter(batch=batch)
        total, left = members.count(), members.unfinished().count()
        context["batch"] = {"id": batch, "total": total, "left": left, "done": total - left}
        context["live"] = bool(left)
    return render(request, "screens/checks/list.html", context)


@require_POST
def cancel_batch(request: SignedInRequest, batch_id: int) -> HttpResponse:
    queue.cancel_batch(request.user, batch_id)
    return redirect(f"{reverse('checks:list')}?batch={batch_id}")
