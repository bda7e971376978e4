"""A check's exports as files, and its readers' version as a page to copy from."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from verification.accounts.access import SignedInRequest
from verification.accounts.tokens import TokenRequest
from verification.checks.access import RefusedError, get_check, in_charge
from verification.checks.forms.fields import first_error
from verification.checks.models import Check
from verification.review.exports.formats import FORMATS, export
from verification.review.exports.html_to_markdown import from_html
from verification.review.exports.public_check import PublicCheck, gather
from verification.review.exports.readers_version import readers_html
from verification.review.forms import PublicationForm
from verification.review.models import Review


def download(request: SignedInRequest, check_id: UUID, name: str) -> HttpResponseBase:
    try:
        return export_response(request, check_id, name)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("checks:detail", check_id)


@require_safe
def readers(request: SignedInRequest, check_id: UUID) -> HttpResponseBase:
    check = get_check(request.user, check_id)
    try:
        article = readers_html(public := _gather(request, check))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect(check)
    context = {
        "check": check,
        "public": public,
        "article": article,
        "markdown": from_html(article),
        "languages": settings.LANGUAGES,
        "in_charge": in_charge(request.user, check),
        "publication": PublicationForm(public.review),
    }
    return render(request, "review/readers_page.html", context)


def export_response(
    request: SignedInRequest | TokenRequest, check_id: UUID, name: str
) -> FileResponse:
    check = get_check(request.user, check_id)
    if name not in FORMATS:
        raise Http404
    public = _gather(request, check)
    kind = FORMATS[name]
    return FileResponse(
        export(request.user, public, name),
        as_attachment=True,
        filename=f"check-{str(check.pk)[:8]}-v{check.version}.{kind.suffix}",
        content_type=kind.content_type,
    )


def _gather(request: SignedInRequest | TokenRequest, check: Check) -> PublicCheck:
    form = PublicationForm(Review.of(check), request.GET)
    if not form.is_valid():
        raise RefusedError(first_error(form))
    given = form.cleaned_data
    url = given["url"] or request.build_absolute_uri(check.get_absolute_url())
    return gather(check, url, given["organisation"], given["claim"], given["language"])
