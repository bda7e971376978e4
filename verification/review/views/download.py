"""A check's exports, as files."""

from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponseBase
from django.shortcuts import redirect

from verification.accounts.access import SignedInRequest
from verification.accounts.tokens import TokenRequest
from verification.checks.access import RefusedError, get_check
from verification.review.exports.formats import FORMATS, export
from verification.review.exports.public_check import gather
from verification.review.forms import PublicationForm


def download(request: SignedInRequest, check_id: UUID, name: str) -> HttpResponseBase:
    try:
        return export_response(request, check_id, name)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("checks:detail", check_id)


def export_response(
    request: SignedInRequest | TokenRequest, check_id: UUID, name: str
) -> FileResponse:
    check = get_check(request.user, check_id)
    if name not in FORMATS:
        raise Http404
    form = PublicationForm(request.GET)
    if not form.is_valid():
        raise RefusedError(str(form["url"].errors[0]))
    url = form.cleaned_data["url"] or request.build_absolute_uri(check.get_absolute_url())
    public = gather(check, url, form.cleaned_data["organisation"])
    kind = FORMATS[name]
    return FileResponse(
        export(request.user, public, name),
        as_attachment=True,
        filename=f"check-{str(check.pk)[:8]}-v{check.version}.{kind.suffix}",
        content_type=kind.content_type,
    )
