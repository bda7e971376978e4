"""The only form in which an image leaves storage: encoded afresh, without its metadata."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from verification.accounts.models import User
from verification.audit import snapshots
from verification.checks.access import get_readable_check
from verification.checks.confidential import pages_for
from verification.checks.models import StoredPage
from verification.engine.images.page_images import copies_in
from verification.engine.images.picture import COPY_TYPE


def clean_copy_of(page: StoredPage) -> bytes | None:
    return snapshots.load(page.image_snapshot) if page.image_hash else None


def scanned_pages_of(page: StoredPage) -> dict[int, bytes]:
    """By their numbers in the PDF."""
    body = snapshots.load(page.image_snapshot) if page.is_exhibit and not page.image_hash else None
    return copies_in(body) if body else {}


def served_copy(user: User, check_id: UUID, page_id: int, number: int | None) -> HttpResponse:
    """`number` is that of a scanned page."""
    page = get_object_or_404(pages_for(user, get_readable_check(user, check_id)), pk=page_id)
    if not (body := clean_copy_of(page) if number is None else scanned_pages_of(page).get(number)):
        raise Http404
    return HttpResponse(body, COPY_TYPE, headers={"Cache-Control": "no-store"})
