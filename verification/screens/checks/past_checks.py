"""Past checks."""

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from verification.accounts.access import SignedInRequest
from verification.checks.forms.filters import FilterForm
from verification.checks.models import Check, CheckedClaim
from verification.checks.models.claim import awaits_recomputing
from verification.checks.run import queue

PER_PAGE = 25


def for_rows(checks: QuerySet[Check]) -> QuerySet[Check]:
    """Just what `screens/checks/row.html` shows."""
    shown = ("in_check", "verdict", "search_incomplete", "language", "focus")
    claims = CheckedClaim.objects.only(*shown).annotate(is_stale=awaits_recomputing())
    rated = CheckedClaim.with_retired.only("text", "focus")
    unshown = ("input", "search_text", "review__summary", "review__reply")
    later = Check.objects.filter(corrects=OuterRef("pk"), state=Check.State.SIGNED_OFF)
    return (
        checks.select_related("author", "review")
        .prefetch_related(Prefetch("claims", claims), Prefetch("ratings__claim", rated))
        .annotate(is_replaced=Exists(later))
        .defer(*unshown)
    )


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
