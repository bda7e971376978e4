"""A signed-off check is frozen, so a correction starts from a copy of it."""

from typing import Any, TypeVar

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import record
from verification.checks.access import RefusedError, require_charge
from verification.checks.models import Check, Correction

Row = TypeVar("Row", bound=models.Model)


@transaction.atomic
def new_version(check: Check, user: User, note: str) -> Check:
    """A draft by `user` that holds the signed-off check's claims, evidence and flags."""
    check = Check.objects.select_for_update().get(pk=check.pk)
    require_charge(user, check)
    if not check.is_frozen:
        raise RefusedError(_("This check is not signed off, so it can be changed as it is."))
    if Check.objects.filter(corrects=check).exists():
        raise RefusedError(_("A correction of this check has already been started."))
    draft = copy_row(
        check,
        author_id=user.pk,
        first_author_id=check.first_version().author_id,
        created_at=timezone.now(),
        batch_id=None,
        state=Check.State.DRAFT,
        version=check.version + 1,
        corrects_id=check.pk,
        correction_note=note,
    )
    claims = {old.pk: copy_row(old, in_check_id=draft.pk) for old in check.claims.all()}
    pages = {
        old.pk: copy_row(
            old, in_check_id=draft.pk, claim_id=old.claim_id and claims[old.claim_id].pk
        )
        for old in check.pages.current()
    }
    for piece in check.pages.filter(earlier_than__in=pages):
        copy_row(piece, in_check_id=draft.pk, earlier_than_id=pages[piece.earlier_than_id or 0].pk)
    for flag in check.flags.filter(page__in=pages):
        copy_row(flag, in_check_id=draft.pk, page_id=pages[flag.page_id].pk)
    for old in Correction.objects.filter(claim__in=claims):
        claim = claims[old.claim_id]
        claim.weighed_to = copy_row(old, claim_id=claim.pk).pk
        claim.save(update_fields=["weighed_to"])
    record(
        "check.new_version",
        actor=user,
        check_id=draft.pk,
        facts={"corrects": str(check.pk), "version": draft.version},
        payload={"note": note},
    )
    return draft


def copy_row(row: Row, **changes: Any) -> Row:
    columns = (field.attname for field in row._meta.concrete_fields if not field.primary_key)
    copy = type(row)(**{column: getattr(row, column) for column in columns} | changes)
    copy.save(force_insert=True)
    return copy
