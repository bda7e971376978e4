"""Notices, and the deadline for the claimant's reply, over HTTP."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status
from ninja.pagination import PageNumberPagination, paginate
from pydantic import AwareDatetime

from verification.accounts.tokens import TokenRequest
from verification.checks.access import get_charge
from verification.notices.deadlines import deadline_of, set_deadline
from verification.notices.delivery import KINDS
from verification.notices.listing import mark_read, notices_of
from verification.notices.models import Notice

router = Router()


class NoticeOut(Schema):
    id: int
    kind: str
    by: str | None
    at: datetime = Field(alias="entry.at")
    check_id: UUID = Field(alias="in_check_id")
    title: str
    read: bool

    @staticmethod
    def resolve_kind(notice: Notice) -> str:
        return KINDS[notice.entry.action]

    @staticmethod
    def resolve_by(notice: Notice) -> Any:
        return notice.entry.content["actor_name"]


class MarkIn(Schema):
    read: bool = True


class ReadUpTo(Schema):
    up_to: int = Field(ge=0, lt=2**63)


class ReplyDue(Schema):
    due: AwareDatetime | None


@router.get("/notices", response=list[NoticeOut])
@paginate(PageNumberPagination, page_size=50)
def list_notices(request: TokenRequest, unread: bool = False) -> Any:
    """Your own, the newest first."""
    return notices_of(request.auth, unread=unread)


@router.post("/notices/read", response={204: None})
def mark_notices(request: TokenRequest, body: ReadUpTo) -> Status[None]:
    """Mark as read the notice with this id, and all earlier ones."""
    mark_read(request.auth, body.up_to)
    return Status(204, None)


@router.post("/notices/{int:notice_id}", response=NoticeOut)
def mark_notice(request: TokenRequest, notice_id: int, body: MarkIn) -> Notice:
    notice = get_object_or_404(notices_of(request.auth), pk=notice_id)
    notice.read = body.read
    notice.save(update_fields=["read"])
    return notice


@router.get("/checks/{uuid:check_id}/deadline", response=ReplyDue)
def read_deadline(request: TokenRequest, check_id: UUID) -> ReplyDue:
    check = get_charge(request.auth, check_id)
    return ReplyDue(due=deadline_of(check))


@router.put("/checks/{uuid:check_id}/deadline", response=ReplyDue)
def put_deadline(request: TokenRequest, check_id: UUID, body: ReplyDue) -> ReplyDue:
    """When the claimant's reply is due, with its offset from UTC. Null removes the deadline."""
    set_deadline(request.auth, check_id, body.due)
    return read_deadline(request, check_id)
