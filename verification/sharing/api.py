"""Sharing over HTTP."""

from typing import Annotated
from uuid import UUID

from django.utils.translation import gettext as _
from ninja import Field, Router, Schema
from ninja.errors import HttpError

from verification.accounts.models import User
from verification.accounts.tokens import TokenRequest
from verification.checks.access import get_charge
from verification.checks.intake.inputs import MAX_INPUT
from verification.checks.models import CheckedClaim
from verification.checks.same_claims import on_same_claims
from verification.sharing.on_it import on_same_input
from verification.sharing.shares import NEWSROOM, set_shares, shares_of
from verification.text_field import storable

router = Router()
Names = Annotated[list[str], Field(max_length=500)]


class Shares(Schema):
    """Readers get the claims and the evidence that is not confidential. Co-workers get all."""

    newsroom: bool = False
    readers: Names = []
    coworkers: Names = []


class TypedIn(Schema):
    input: str = Field(max_length=MAX_INPUT)


class OnIt(Schema):
    check_id: UUID = Field(alias="in_check_id")
    claim: str = Field(alias="text")
    author: str | None = Field(None, alias="in_check.author.username")
    state: str = Field(alias="in_check.state")


@router.get("/checks/{uuid:check_id}/shares", response=Shares)
def read_shares(request: TokenRequest, check_id: UUID) -> Shares:
    check = get_charge(request.auth, check_id)
    shares = shares_of(check)
    named = {share.colleague.username: share.may_edit for share in shares if share.colleague}
    return Shares(
        newsroom=len(named) < len(shares),
        readers=[name for name, may_edit in named.items() if not may_edit],
        coworkers=[name for name, may_edit in named.items() if may_edit],
    )


@router.put("/checks/{uuid:check_id}/shares", response=Shares)
def put_shares(request: TokenRequest, check_id: UUID, body: Shares) -> Shares:
    """The author. Whoever is left out loses their share, so `{}` takes all of it back."""
    wanted = {_user_name(name): False for name in body.readers}
    wanted |= {_user_name(name): True for name in body.coworkers}
    users = User.objects.in_bulk(wanted, field_name="username")
    if unknown := sorted(wanted.keys() - users.keys()):
        raise HttpError(422, _("There is no user “%(name)s”.") % {"name": unknown[0][:150]})
    rights: dict[User | None, bool] = {users[name]: may_edit for name, may_edit in wanted.items()}
    if body.newsroom:
        rights[NEWSROOM] = False
    set_shares(request.auth, check_id, rights, only=True)
    return read_shares(request, check_id)


def _user_name(typed: str) -> str:
    return User.normalize_username(storable(typed).strip())


@router.post("/on-it", response=list[OnIt])
def on_it(request: TokenRequest, body: TypedIn) -> list[CheckedClaim]:
    """Shared drafts with much the same words as a claim, or the same URL. Nothing is stored."""
    return on_same_input(request.auth, body.input)


@router.get("/checks/{uuid:check_id}/on-it", response=list[OnIt])
def also_on_it(request: TokenRequest, check_id: UUID) -> list[CheckedClaim]:
    """Shared drafts about one of this check's claims, also in other words once it is done."""
    check = get_charge(request.auth, check_id)
    return on_same_claims(request.auth, check)
