"""The review panel on a check's own page."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from verification.accounts.access import SignedInRequest
from verification.accounts.models import User
from verification.checks.access import RefusedError, get_check, in_charge
from verification.checks.models import Check
from verification.review.exports.formats import FORMATS
from verification.review.forms import CommentForm, CorrectionForm, PublicationForm
from verification.review.models import FlagDecision, Review
from verification.review.rules import may_review
from verification.review.sign_offs import start_correction, versions_up_to
from verification.review.steps import leave_comment, send_to_review
from verification.review.views.writing import Writing


def panel_context(user: User, check: Check) -> dict[str, Any]:
    review = Review.of(check)
    context = {
        "check": check,
        "review": review,
        "in_charge": in_charge(user, check),
        "may_review": may_review(user, check),
        "versions": versions_up_to(check),
        "later": Check.objects.visible_to(user).filter(corrects=check).first(),
        "decisions": FlagDecision.objects.filter(
            flag__in_check=check, flag__page__claim=None
        ).select_related("flag", "by"),
        "formats": FORMATS,
        "comments": check.comments.select_related("by"),
        "comment_form": CommentForm(),
    }
    if check.is_frozen:
        return context | {"correction": CorrectionForm(), "publication": PublicationForm()}
    return context | {"writing": Writing.start(review)}


def panel(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    context = panel_context(request.user, get_check(request.user, check_id))
    return render(request, "review/panel.html", context)


@require_POST
def write(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    """Answers with the form's status line alone, so that saving never disturbs the typing."""
    check = get_check(request.user, check_id)
    writing = Writing.save(request.user, Review.of(check), request.POST)
    if "send" in request.POST and not writing.errors:
        try:
            send_to_review(request.user, check)
        except RefusedError as refusal:
            writing.errors.append(str(refusal))
        else:
            messages.success(request, _("Sent to review."))
            return HttpResponseClientRefresh()
    context = {"writing": writing, "saved": not writing.errors}
    return render(request, "review/saving.html", context, status=409 if writing.errors else 200)


@require_POST
def comment(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    check = get_check(request.user, check_id)
    form = CommentForm(request.POST)
    if form.is_valid():
        try:
            leave_comment(request.user, check, form.cleaned_data["text"])
            form = CommentForm()
        except RefusedError as refusal:
            form.add_error("text", str(refusal))
    context = {
        "check": check,
        "in_charge": in_charge(request.user, check),
        "comments": check.comments.select_related("by"),
        "comment_form": form,
    }
    return render(request, "review/comments.html", context, status=422 if form.errors else 200)


@require_POST
def correct(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    check = get_check(request.user, check_id)
    form = CorrectionForm(request.POST)
    if form.is_valid():
        try:
            return redirect(start_correction(request.user, check, form.cleaned_data["note"]))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return render(request, "review/correct.html", {"check": check, "correction": form}, status=422)
