"""Start checks: from the box, from the example, or from a file."""

from contextlib import suppress
from typing import Any, cast
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from verification.accounts.access import SignedInRequest
from verification.accounts.models import Desk
from verification.checks.access import RefusedError, get_check
from verification.checks.forms.box import CheckForm
from verification.checks.forms.fields import ProvidersField
from verification.checks.intake.batches import MAX_ROWS, read_batch
from verification.checks.intake.example import EXAMPLE, collection
from verification.checks.intake.inputs import MAX_INPUT, kind_of
from verification.checks.intake.submissions import Submission, submit, submit_batch
from verification.checks.models import Check
from verification.engine.languages import LANGUAGES
from verification.engine.text.language import detect_language
from verification.screens.checks.past_checks import for_rows
from verification.text_field import storable

RECENT = 5


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: SignedInRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = CheckForm(Desk.current(), data, initial=_initial(request))
    status = 200
    if form.is_valid():
        try:
            return redirect(submit(form.submission(), request.user))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
            status = 429
    context = {
        "form": form,
        "limit": MAX_INPUT,
        "recent": for_rows(request.user.checks.all())[:RECENT],
        "address": request.build_absolute_uri(request.path),
    }
    return render(request, "screens/checks/new.html", context, status=status)


def _initial(request: SignedInRequest) -> dict[str, Any]:
    """A link may fill the box: with some text, or with all that was typed for a failed check."""
    with suppress(ValueError):
        check = get_check(request.user, UUID(request.GET.get("again", "")))
        return model_to_dict(check, ["input", "language", "claimant", "made_on", "providers"])
    return {"input": request.GET.get("input", "")}


@require_POST
def detect(request: SignedInRequest) -> HttpResponse:
    """What the box takes its text for, as it is typed."""
    text = storable(request.POST.get("input", ""))[:MAX_INPUT]
    context: dict[str, Any] = {"kind": kind_of(text) if text else None}
    if text and context["kind"] != Check.Kind.URL:
        context["language"] = detect_language(text, Desk.current().languages)
        context["validated"] = context["language"] in LANGUAGES
    return render(request, "checks/detected.html", context)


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


class BatchForm(forms.Form):
    file = forms.FileField(
        label=_("CSV file"),
        help_text=_(
            "A claim or URL on each row, up to %(limit)s rows. Optional columns: %(columns)s."
        ),
    )
    providers = ProvidersField()

    def __init__(self, desk: Desk, *args: Any) -> None:
        super().__init__(*args)
        cast(ProvidersField, self.fields["providers"]).offer(desk)
        columns = "claim, claimant, date, language, second_wording"
        self.fields["file"].help_text %= {"limit": MAX_ROWS, "columns": columns}


@require_http_methods(["GET", "HEAD", "POST"])
def batch(request: SignedInRequest) -> HttpResponse:
    desk = Desk.current()
    form = BatchForm(desk, *((request.POST, request.FILES) if request.method == "POST" else ()))
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        upload = form.cleaned_data["file"]
        try:
            read = context["read"] = read_batch(upload, desk, form.cleaned_data["providers"])
            if read.submissions:
                stored = submit_batch(upload.name, read.submissions, request.user)
                context["url"] = f"{reverse('checks:list')}?batch={stored.pk}"
                if not read.rejected:
                    return redirect(context["url"])
        except ValidationError as error:
            form.add_error("file", error)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return render(request, "checks/batch.html", context)
