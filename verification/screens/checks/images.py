"""An image's clean copy, and the forms beside it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from verification.accounts.access import SignedInRequest
from verification.checks.access import RefusedError, get_check, require_charge
from verification.checks.edit import images
from verification.checks.forms.evidence import ImageTextForm
from verification.checks.forms.fields import first_error
from verification.checks.images.copies import served_copy
from verification.checks.store.page_rows import load_articles


@require_safe
def image(
    request: SignedInRequest, check_id: UUID, page_id: int, number: int | None = None
) -> HttpResponse:
    return served_copy(request.user, check_id, page_id, number)


@require_POST
def correct_text(request: SignedInRequest, check_id: UUID, page_id: int) -> HttpResponse:
    check = get_check(request.user, check_id)
    require_charge(request.user, check)
    page, form = get_object_or_404(check.pages, pk=page_id), ImageTextForm(request.POST)
    try:
        if not form.is_valid():
            raise RefusedError(first_error(form))
        images.correct_text(request.user, check_id, page_id, **form.cleaned_data)
    except RefusedError as refusal:
        # The page that shows the refusal holds what was typed, so nothing is lost.
        messages.error(request, str(refusal))
        page.refresh_from_db()
        article = load_articles([page]).get(page.pk)
        context = {"page": page, "article": article, "typed": request.POST.get("text")}
        return render(request, "checks/snapshot.html", context, status=409)
    messages.success(request, _("The text is saved."))
    return redirect(check)


@require_POST
def set_confidential(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    try:
        images.set_confidential(request.user, check_id, bool(request.POST.get("confidential")))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect("checks:detail", check_id)
