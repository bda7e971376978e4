"""The review panel on a check's own page."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from verification.accounts.access import SignedInRequest
from verification.accounts.models import User
from verification.checks.access import RefusedError, get_check, in_charge
from verification.checks.models import Check
from verification.review.citations import CitedText
from verification.review.exports.formats import FORMATS
from verification.review.forms import CommentForm, CorrectionForm, PublicationForm
from verification.review.models import FlagDecision, Review
from verification.review.omissions import unattributed
from verification.review.rules import may_review
from verification.review.sign_offs import start_correction
from verification.review.steps import leave_comment, send_to_review
from verification.review.views.writing import Writing
from verification.review.write_up import fingerprint, speaker_field


def panel_context(user: User, check: Check, *, is_roomy: bool = False) -> dict[str, Any]:
    """The roomy panel is that of the write-up's own screen."""
    review, comments = Review.of(check), comments_context(user, check)
    is_unanswered = not check.verdict and check.status != Check.Status.DONE
    is_early = is_unanswered or (check.needs_confirmation and not comments["comments"])
    context: dict[str, Any] = {
        "check": check,
        "review": review,
        "may_review": may_review(user, check),
        "versions": check.versions_so_far(),
        "later": Check.objects.visible_to(user).filter(corrects=check).first(),
        "decisions": FlagDecision.objects.filter(
            flag__in_check=check, flag__page__claim=None
        ).select_related("flag", "by"),
        "formats": FORMATS,
        "is_roomy": is_roomy,
        "is_early": is_early and not is_roomy,
        **comments,
    }
    if check.is_frozen:
        context["cited_text"] = CitedText.of(review)
        return context | {"correction": CorrectionForm(), "publication": PublicationForm(review)}
    return context | {"writing": Writing.start(review), "shown": _shown(review)}


def comments_context(user: User, check: Check) -> dict[str, Any]:
    comments = list(check.comments.select_related("by"))
    return {
        "in_charge": in_charge(user, check),
        "comments": comments,
        "last_comment": comments[-1].pk if comments else 0,
        "comment_form": CommentForm(),
    }


def panel(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    """An open panel says what it shows, and is left alone for as long as that still holds."""
    asked, check = request.GET, get_check(request.user, check_id)
    context = panel_context(request.user, check, is_roomy="roomy" in asked)
    if (
        "writing" in context
        and asked.get("shown") == context["shown"]
        and asked.get("last_comment") == str(context["last_comment"])
        and asked.get("seen") in (None, context["writing"].seen_json)
    ):
        return HttpResponse(status=204)
    response = render(request, "review/panel.html", context)
    return trigger_client_event(response, "write-up-changed", after="settle")


def _shown(review: Review) -> str:
    """Changes with anything on the panel that its own forms do not keep up to date."""
    check = review.in_check
    decisions = list(
        FlagDecision.objects.filter(flag__in_check=check).values_list("at").order_by("at")
    )
    # An only claim is not named beside its rating, so it may be reworded without a redraw.
    claims = [(each.claim_id, each.verdict) for each in review.claims]
    offered = claims if len(claims) > 1 else (review.main.lineage, review.private_speakers)
    return fingerprint((check.state, review.sent_back, check.correction_note, offered, decisions))


@require_POST
def write(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    """Answers with the form's status line alone, so that saving never disturbs the typing."""
    check = get_check(request.user, check_id)
    writing = Writing.save(request.user, Review.of(check), request.POST)
    context: dict[str, Any] = {"writing": writing, "answering": True}
    is_sending = "send" in request.POST and not writing.errors
    review = Review.of(check) if is_sending and "unnamed" not in request.POST else None
    if review and (nameless := unattributed(review, review.rated)):
        speakers = dict.fromkeys(each.speaker for each in nameless)
        context["unnamed"] = _(", ").join(speakers)
        context["unnamed_fields"] = " ".join(map(speaker_field, speakers))
    elif is_sending:
        try:
            send_to_review(request.user, check)
        except RefusedError as refusal:
            writing.errors.append(str(refusal))
        else:
            messages.success(request, _("Sent to review."))
            return HttpResponseClientRefresh()
    context["saved"] = not writing.errors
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
    context = comments_context(request.user, check) | {"check": check, "comment_form": form}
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
