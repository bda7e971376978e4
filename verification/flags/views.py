"""The screen that gives a text's flags alone."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models.functions import Left
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from verification.accounts.access import SignedInRequest
from verification.flags import submissions
from verification.flags.forms import TextForm, joined
from verification.flags.models import Assessment


def new(request: SignedInRequest, assessment_id: UUID | None = None) -> HttpResponse:
    """With an id, the form starts from an earlier text."""
    initial = {}
    if assessment_id:
        earlier = _get(request, assessment_id)
        initial = {"text": earlier.text, "byline": earlier.byline, "known": joined(earlier.known)}
    form = TextForm(request.POST if request.method == "POST" else None, initial=initial)
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            return redirect(submissions.submit(request.user, **form.cleaned_data))
        except submissions.TooManyWaitingError as error:
            form.add_error(None, str(error))
            status = 429
    own = Assessment.objects.filter(author=request.user).order_by("-created_at")
    rows = own.annotate(opening=Left("text", 120)).only("created_at")
    page = Paginator(rows, 10).get_page(request.GET.get("page"))
    return render(request, "flags/new.html", {"form": form, "page": page}, status=status)


def detail(request: SignedInRequest, assessment_id: UUID) -> HttpResponse:
    assessment = _get(request, assessment_id)
    if "HX-Request" not in request.headers:
        return render(request, "flags/detail.html", {"assessment": assessment})
    if assessment.is_unfinished:
        return HttpResponse(status=204)
    return render(request, "flags/result.html", {"assessment": assessment})


@require_POST
def delete(request: SignedInRequest, assessment_id: UUID) -> HttpResponse:
    submissions.delete(_get(request, assessment_id), request.user)
    messages.success(request, _("The text is deleted."))
    return redirect("flags:new")


def _get(request: SignedInRequest, assessment_id: UUID) -> Assessment:
    return get_object_or_404(Assessment.objects.visible_to(request.user), pk=assessment_id)
