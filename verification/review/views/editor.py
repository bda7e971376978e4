"""The write-up's own screen: a roomy editor with its preview, citing, and appearances."""

import re
from typing import Any
from uuid import UUID

from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from verification.accounts.access import SignedInRequest
from verification.checks.access import RefusedError, get_check, require_charge
from verification.checks.display.results import load_result
from verification.checks.models import Check
from verification.review import citations
from verification.review.appearances import remove_appearance, save_appearance
from verification.review.exports.public_check import gather
from verification.review.exports.readers_version import readers_html
from verification.review.forms import AppearanceForm, WriteUpForm
from verification.review.models import Review
from verification.review.views.panel import panel_context
from verification.review.write_up import FIELDS

_SPAN = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


def _own_check(request: SignedInRequest, check_id: UUID) -> Check:
    check = get_check(request.user, check_id)
    require_charge(request.user, check)
    return check


@require_safe
def editor(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    check = _own_check(request, check_id)
    if check.is_frozen:
        return redirect(check)
    context = panel_context(request.user, check, is_roomy=True)
    context |= _appearances(context["review"]) | {"result": load_result(check)}
    return render(request, "review/editor.html", context)


@require_POST
def preview(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    """The readers' version of what is on screen. Nothing is saved."""
    public = gather(_own_check(request, check_id))
    review = public.review
    form = WriteUpForm(review, request.POST)
    if not form.is_valid():
        return render(request, "review/preview.html", {"errors": form.named_errors})
    values = form.values
    review.summary_format = Review.Format.MARKDOWN
    for name in FIELDS:
        setattr(review, name, values.get(name, ""))
    for name, each in form.claims.items():
        each.proposed = values.get(name, each.proposed)
    for name in form.speakers.keys() & values:
        review.name_speaker(form.speakers[name], values[name])
    try:
        article = readers_html(public)
    except RefusedError as refusal:
        return render(request, "review/preview.html", {"errors": [str(refusal)]})
    return render(request, "review/preview.html", {"article": article, "public": public})


@require_POST
def cite(request: SignedInRequest, check_id: UUID, page_id: int) -> HttpResponse:
    """Answers with a few words for beside the button, and hands the marker to the page's script."""
    check = get_check(request.user, check_id)
    spans = [(int(a), int(b)) for a, b in _SPAN.findall(request.POST.get("spans", ""))]
    selected = request.POST.get("selected", "")[: citations.LONGEST_QUOTE + 1].strip()
    try:
        citation = citations.cite(request.user, check, page_id, selected or spans)
    except RefusedError as refusal:
        return render(request, "review/cited.html", {"refusal": refusal}, status=409)
    response = render(request, "review/cited.html", {"citation": citation})
    return trigger_client_event(response, "cited", {"marker": citation.marker})


def appearance(request: SignedInRequest, check_id: UUID, appearance_id: int = 0) -> HttpResponse:
    """The list of appearances, with a form that adds one or changes the one that is named."""
    review = Review.of(check := _own_check(request, check_id))
    if request.method != "POST":
        return render(request, "review/appearances.html", _appearances(review, appearance_id))
    form = AppearanceForm(review, request.POST)
    try:
        if "remove" in request.POST:
            remove_appearance(request.user, check, appearance_id)
        elif form.is_valid():
            save_appearance(request.user, check, form.cleaned_data, appearance_id)
    except RefusedError as refusal:
        # What was typed stays, and can be added as an appearance of its own.
        context = _appearances(review) | {"refusal": refusal}
        context |= {} if "remove" in request.POST else {"appearance_form": form}
        return render(request, "review/appearances.html", context, status=409)
    if "remove" not in request.POST and form.errors:
        context = _appearances(review, appearance_id) | {"appearance_form": form}
        return render(request, "review/appearances.html", context, status=422)
    response = render(request, "review/appearances.html", _appearances(review))
    return trigger_client_event(response, "write-up-changed")


def _appearances(review: Review, changing: int = 0) -> dict[str, Any]:
    check = review.in_check
    saved = check.appearances.in_bulk()
    initial = model_to_dict(saved[changing]) if changing in saved else {}
    return {
        "check": check,
        "review": review,
        "appearances": saved.values(),
        "changing": saved.get(changing),
        "appearance_form": AppearanceForm(review, initial=initial),
    }
