"""The editors' queue, and assignment."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from verification.accounts.access import SignedInRequest, role_required
from verification.accounts.models import Role, User
from verification.checks.access import RefusedError, get_check
from verification.review.forms import AssigneeForm, QueueFilter
from verification.review.models import Review
from verification.review.queue import REASONS, count_by_reason, waiting
from verification.review.steps import assign

PAGE_SIZE = 25


@role_required(Role.EDITOR)
def queue(request: SignedInRequest) -> HttpResponse:
    editors = list(User.objects.editors())
    form = QueueFilter(request.GET, editors)
    reason = request.GET.get("reason", "")
    counts = count_by_reason(form.narrow(waiting()))
    context = {
        "form": form,
        "editors": editors,
        "reason": reason,
        "tabs": [
            (key, label, counts[key or "all"]) for key, label in {"": _("All"), **REASONS}.items()
        ],
        "page": Paginator(form.narrow(waiting(reason)), PAGE_SIZE).get_page(
            request.GET.get("page")
        ),
    }
    return render(request, "review/queue.html", context)


@require_POST
@role_required(Role.EDITOR)
def assignee(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    check = get_check(request.user, check_id)
    form = AssigneeForm(request.POST)
    if form.is_valid():
        try:
            assign(request.user, check, form.cleaned_data["assignee"])
        except RefusedError as refusal:
            form.add_error("assignee", str(refusal))
    context = {
        "check": check,
        "review": Review.of(check),
        "editors": User.objects.editors(),
        "errors": form["assignee"].errors,
    }
    return render(request, "review/assignee.html", context, status=409 if form.errors else 200)
