"""The one screen on which an editor decides a check."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from verification.accounts.access import SignedInRequest, role_required
from verification.accounts.models import Role, User
from verification.checks.access import RefusedError, get_check
from verification.checks.display.results import load_result
from verification.checks.models import Check, StoredFlag
from verification.engine.flags.flag import FlagState
from verification.review.forms import DecisionForm, FlagForm
from verification.review.models import DraftDecision, FlagDecision, Review
from verification.review.rules import may_review, past_comments
from verification.review.sign_offs import OmissionsError, sign_off
from verification.review.steps import decide_flag, save_decision, send_back
from verification.review.views.panel import comments_context
from verification.review.views.writing import Writing


@role_required(Role.EDITOR)
def screen(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    check = get_check(request.user, check_id)
    review = Review.of(check)
    if request.method != "POST":
        if check.is_frozen:
            return redirect(check)
        saved = DraftDecision.objects.filter(in_check=check, by=request.user).first()
        decision = DecisionForm(review, saved=saved)
        return _draw(request, check, Writing.start(review, proposing=False), decision)

    decision = DecisionForm(review, request.POST)
    writing = Writing.save(request.user, review, request.POST, proposing=False)
    if not decision.is_valid():
        writing.errors += decision.named_errors
    if writing.errors:
        return _draw(request, get_check(request.user, check_id), writing, decision, status=409)
    try:
        return _take_step(request, check, decision, writing.changed)
    except OmissionsError as omissions:
        errors, warning = [], omissions
    except RefusedError as refusal:
        errors, warning = [str(refusal)], None
    # The editor's text is saved by now. Draw it again with whatever others have changed.
    check = get_check(request.user, check_id)
    writing = Writing.start(Review.of(check), proposing=False)
    writing.errors = errors
    decision = DecisionForm(writing.review, request.POST)
    return _draw(request, check, writing, decision, status=409, warning=warning)


def _take_step(
    request: SignedInRequest, check: Check, decision: DecisionForm, wrote: bool
) -> HttpResponse:
    editor, given = request.user, decision.cleaned_data
    labels, reason = decision.labels, given["reason"]
    if may_review(editor, check):
        save_decision(editor, check, labels, reason)
    if "sign_off" in request.POST:
        # The editor has seen their own edit, and `last_comment` speaks for the comments.
        revision = past_comments(check, given["revision"]) + wrote
        sign_off(editor, check, labels, reason, revision, given["last_comment"], given["warned"])
        messages.success(request, _("Signed off."))
    elif "send_back" in request.POST:
        send_back(editor, check, reason)
        messages.success(request, _("Sent back to the author."))
    else:
        return redirect(f"{request.path}?saved#decision")
    return redirect("review:queue")


def _draw(
    request: SignedInRequest,
    check: Check,
    writing: Writing,
    decision: DecisionForm,
    status: int = 200,
    warning: OmissionsError | None = None,
) -> HttpResponse:
    result = load_result(check)
    decided = FlagDecision.objects.filter(flag__in_check=check).select_related("by").in_bulk()
    raised: dict[bool, list[dict[str, Any]]] = {True: [], False: []}
    for flag in result.flags:
        if flag.state == FlagState.RAISED:
            shown = {"flag": flag, "decided": decided.get(flag.pk), "form": _flag_form(flag)}
            raised[flag.on_article].append(shown)
    context = {
        "check": check,
        "result": result,
        "review": writing.review,
        "article_flags": raised[True],
        "evidence_flags": raised[False],
        "writing": writing,
        "saved": "saved" in request.GET and status == 200,
        "decision": decision,
        "warning": warning,
        "evidence": {claim.stored.lineage: claim for claim in result.claims},
        "citing": not check.is_frozen,
        "passage_button": "review/cite.html",
        # Text that could not be saved hides the other writer's, so that must be met again.
        "revision": request.POST.get("revision") if writing.form.is_bound else check.revision,
        "may_review": may_review(request.user, check),
        "editors": User.objects.editors(),
        **comments_context(request.user, check),
    }
    return render(request, "review/screen.html", context, status=status)


def _flag_form(flag: StoredFlag, data: Any = None) -> FlagForm:
    return FlagForm(data, auto_id=f"flag-{flag.pk}-%s")


@require_POST
@role_required(Role.EDITOR)
def flag(request: SignedInRequest, check_id: UUID, flag_id: int) -> HttpResponse:
    check = get_check(request.user, check_id)
    stored = get_object_or_404(check.flags, pk=flag_id)
    form = _flag_form(stored, request.POST)
    if form.is_valid():
        try:
            decide_flag(request.user, check, flag_id, **form.cleaned_data)
            form = _flag_form(stored)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    stored.refresh_from_db()
    decided = FlagDecision.objects.filter(flag=stored).first()
    context = {"check": check, "flag": stored, "decided": decided, "form": form}
    return render(request, "review/flag_decision.html", context, status=409 if form.errors else 200)
