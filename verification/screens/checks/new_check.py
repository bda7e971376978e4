"""Start a check from the box, or from the example."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from verification.accounts.access import SignedInRequest
from verification.accounts.models import Desk
from verification.checks.access import RefusedError, get_check, in_charge, shown_title
from verification.checks.forms.box import CheckForm
from verification.checks.intake.example import EXAMPLE, collection
from verification.checks.intake.inputs import MAX_INPUT, kind_of
from verification.checks.intake.submissions import Submission, submit
from verification.checks.models import Check
from verification.checks.run.chosen_providers import outside_labels
from verification.engine.languages import LANGUAGES
from verification.engine.text.language import detect_language
from verification.screens.checks.past_checks import for_rows
from verification.text_field import storable

RECENT = 5


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: SignedInRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = CheckForm(Desk.current(), data, request.FILES or None, initial=_initial(request))
    status = 200
    if form.is_valid():
        try:
            return redirect(submit(form.submission(), request.user))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
            status = 429
    own = request.user.checks.annotate(shown_title=shown_title(request.user))
    context = _detected(form) | {
        "form": form,
        "limit": MAX_INPUT,
        "recent": for_rows(own)[:RECENT],
        "address": request.build_absolute_uri(request.path),
    }
    return render(request, "screens/checks/new.html", context, status=status)


def _initial(request: SignedInRequest) -> dict[str, Any]:
    """A link may fill the box: with some text, or with all that was typed for a failed check."""
    with suppress(ValueError):
        check = get_check(request.user, UUID(request.GET.get("again", "")))
        if in_charge(request.user, check):
            return model_to_dict(check, ["input", "language", "claimant", "made_on", "providers"])
    return {"input": request.GET.get("input", "")}


@require_POST
def detect(request: SignedInRequest) -> HttpResponse:
    """What the box takes its text for, as it is typed, and what would leave the machine."""
    return render(
        request, "checks/detected.html", _detected(CheckForm(Desk.current(), request.POST))
    )


def _detected(form: CheckForm) -> dict[str, Any]:
    desk, text = Desk.current(), storable(form["input"].value() or "")[:MAX_INPUT]
    ticked = [name for name in desk.provider_names if name in (form["providers"].value() or ())]
    context: dict[str, Any] = {
        "kind": kind_of(text) if text else None,
        "outside": outside_labels(ticked),
        "claimant": form["claimant"].value(),
        "second_wording": form["second_wording"].value(),
    }
    if form.data.get("has_file"):
        context["kind"] = Check.Kind.FILE
    elif text and context["kind"] != Check.Kind.URL:
        context["language"] = detect_language(text, desk.languages)
        context["validated"] = context["language"] in LANGUAGES
    return context


@require_POST
def example(request: SignedInRequest) -> HttpResponse:
    invented = collection()
    submission = Submission(
        invented["claim"], "en", made_on=invented["made_on"], providers=[EXAMPLE], is_example=True
    )
    try:
        return redirect(submit(submission, request.user))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("checks:new")
