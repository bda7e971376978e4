"""Who may see and change a check. Pages, fragments, downloads and the API all come through here."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Case, F, OuterRef, Q, Subquery, TextField, Value, When
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.checks.models import Check, CheckedClaim
from verification.checks.models.check import title_withheld_from


class RefusedError(Exception):
    """A request that cannot be met as things stand. The message says what to do instead."""


def get_check(user: User, check_id: UUID | str) -> Check:
    """The check, or 404: somebody else's draft looks the same as no check at all."""
    return get_object_or_404(Check.objects.visible_to(user).select_related("author"), pk=check_id)


def get_readable_check(user: User, check_id: UUID | str) -> Check:
    """Also a draft that is shared for reading. Show of it only what `confidential.py` lets out."""
    return get_object_or_404(Check.objects.readable_by(user).select_related("author"), pk=check_id)


def shown_title(user: User) -> Case:
    """The headline that was signed off, or else the title, for which a claim may stand in."""
    published = When(Q(state=Check.State.SIGNED_OFF, review__headline__gt=""), "review__headline")
    first = CheckedClaim.objects.filter(in_check=OuterRef("pk")).values("text")[:1]
    stand_in = When(title_withheld_from(user), Coalesce(Subquery(first), Value("…", TextField())))
    return Case(published, stand_in, default="title", output_field=TextField())


def answers_for(user: User, check: Check) -> bool:
    """The author and editors alone may delete a check, or disclose its confidential evidence."""
    return user.is_editor or user.pk in (check.author_id, check.first_author_id)


def require_discloser(user: User, check: Check) -> None:
    if not answers_for(user, check):
        raise RefusedError(_("Only the author or an editor can lift “Confidential”."))


def in_charge(user: User, check: Check) -> bool:
    """They and, until sign-off, co-workers may change a check and see all that is confidential."""
    if answers_for(user, check):
        return True
    shares = () if check.is_frozen else check.shares.all()
    return any(share.colleague_id == user.pk and share.may_edit for share in shares)


def require_charge(user: User, check: Check) -> None:
    if not in_charge(user, check):
        raise PermissionDenied


def get_charge(user: User, check_id: UUID | str) -> Check:
    """The check, for those who are in charge of it."""
    require_charge(user, check := get_check(user, check_id))
    return check


def may_edit(user: User, check: Check) -> bool:
    return not check.is_frozen and in_charge(user, check)


def lock(user: User, check_id: UUID | str) -> Check:
    """Hold the check's row. Unlike `editing` this leaves the revision, and so a sign-off, alone."""
    check = get_object_or_404(Check.objects.visible_to(user).select_for_update(), pk=check_id)
    require_charge(user, check)
    return check


def require_open(check: Check) -> None:
    if check.is_frozen:
        raise RefusedError(_("This check is signed off. To change it, start a correction."))


@contextmanager
def editing(user: User, check_id: UUID | str) -> Iterator[Check]:
    """A transaction that holds the check's row, so no sign-off or other edit can cut across it."""
    with transaction.atomic():
        check = lock(user, check_id)
        require_open(check)
        yield check
        Check.objects.filter(pk=check.pk).update(revision=F("revision") + 1)
