from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from verification.accounts.access import SignedInRequest
from verification.checks.access import RefusedError, get_charge
from verification.notices.deadlines import set_deadline
from verification.notices.forms import DeadlineForm, deadline_card
from verification.notices.listing import mark_read, notices_of
from verification.notices.models import Notice

PER_PAGE = 30


@require_safe
def listing(request: SignedInRequest) -> HttpResponse:
    notices = notices_of(request.user, unread="unread" in request.GET)
    page = Paginator(notices, PER_PAGE).get_page(request.GET.get("page"))
    unread = Notice.objects.for_user(request.user).filter(read=False)
    context = {"page": page, "last_unread": unread.aggregate(last=Max("pk"))["last"]}
    return render(request, "notices/list.html", context)


@require_safe
def count(request: SignedInRequest) -> HttpResponse:
    return render(request, "notices/count.html")


@require_POST
def open_notice(request: SignedInRequest, notice_id: int) -> HttpResponse:
    notice = _own(request, notice_id)
    Notice.objects.filter(pk=notice.pk).update(read=True)
    return redirect("checks:detail", notice.in_check_id)


@require_POST
def mark(request: SignedInRequest, notice_id: int) -> HttpResponse:
    Notice.objects.filter(pk=_own(request, notice_id).pk).update(read="read" in request.POST)
    return redirect(f"{reverse('notices:list')}?{request.GET.urlencode()}")


@require_POST
def mark_all(request: SignedInRequest, notice_id: int) -> HttpResponse:
    mark_read(request.user, up_to=notice_id)
    return redirect("notices:list")


def _own(request: SignedInRequest, notice_id: int) -> Notice:
    return get_object_or_404(Notice.objects.for_user(request.user), pk=notice_id)


@require_http_methods(["GET", "HEAD", "POST"])
def deadline(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    check = get_charge(request.user, check_id)
    if request.method != "POST":
        return render(request, "notices/deadline.html", deadline_card(check))
    form = DeadlineForm({} if "remove" in request.POST else request.POST)
    if form.is_valid():
        try:
            set_deadline(request.user, check_id, form.cleaned_data["due"])
        except RefusedError as refusal:
            form.add_error("due", str(refusal))
    context = deadline_card(check, form if form.errors else None)
    return render(request, "notices/deadline.html", context, status=422 if form.errors else 200)
