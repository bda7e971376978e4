"""Legal erasure over HTTP, for admins."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema
from pydantic import StringConstraints

from verification.accounts.access import require_role
from verification.accounts.models import Role
from verification.accounts.tokens import TokenRequest
from verification.checks.access import get_check
from verification.checks.models import StoredPage
from verification.review.copies import find_copies
from verification.review.erasure import MAX_REASON, erase_page
from verification.review.erasure_report import ErasureReport
from verification.review.schemas import Note

router = Router()


class ErasureIn(Schema):
    reason: Annotated[Note, StringConstraints(min_length=1, max_length=MAX_REASON)]
    also: list[str] = Field([], description="The `key` of each near copy that goes too.")


class HolderOut(Schema):
    key: str
    kind: str = Field(description="`page`, `library`, or `pasted` for a text under Flags.")
    id: int | UUID = Field(alias="holder.pk")
    check: UUID | None = Field(None, alias="holder.in_check_id")


class CopyOut(HolderOut):
    likeness: str = Field(description="`address`, `words` or `near`.")
    title: str = Field("", alias="holder.title")
    url: str = Field("", alias="holder.url")


class ExportOut(Schema):
    check: UUID = Field(alias="check_id")
    at: datetime
    by: str = Field(alias="actor.username")


class ErasureOut(Schema):
    entry: int = Field(alias="entry.number")
    pages: list[HolderOut]
    library_entries: int
    pasted_texts: int
    quotations: int
    left: list[CopyOut]
    exports: list[ExportOut]
    remains: list[str]


@router.get("/{uuid:check_id}/pages/{int:page_id}/copies", response=list[CopyOut])
def list_copies(request: TokenRequest, check_id: UUID, page_id: int) -> object:
    """Admins: what an erasure would remove, and the near copies that it would leave."""
    return find_copies(_page(request, check_id, page_id))


@router.post("/{uuid:check_id}/pages/{int:page_id}/erase", response=ErasureOut)
def erase(request: TokenRequest, check_id: UUID, page_id: int, body: ErasureIn) -> object:
    """Admins: erase every reading and copy of the page. The reply says what went and is left."""
    page = _page(request, check_id, page_id)
    return ErasureReport(erase_page(page, request.auth, body.reason, body.also))


def _page(request: TokenRequest, check_id: UUID, page_id: int) -> StoredPage:
    require_role(request.auth, Role.ADMIN)
    return get_object_or_404(get_check(request.auth, check_id).pages, pk=page_id)
