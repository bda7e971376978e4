"""Share a draft, and take that back."""

from collections.abc import Mapping
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import Event, record_many
from verification.checks.access import RefusedError, lock
from verification.checks.intake.submissions import describe
from verification.checks.models import Check, Share
from verification.sharing.actions import SHARED, UNSHARED

NEWSROOM = None
# For each colleague or the newsroom: whether they may edit, or None if they are to have no share.
Rights = Mapping[User | None, bool | None]


def may_share(user: User, check: Check) -> bool:
    """Editors stand in for an author who cannot sign in, or whom a check never had."""
    is_orphan = not (check.author and check.author.is_active)
    return user.pk in (check.author_id, check.first_author_id) or (user.is_editor and is_orphan)


def require_sharer(user: User, check: Check) -> None:
    if not may_share(user, check):
        raise PermissionDenied


def shares_of(check: Check) -> list[Share]:
    shares = check.shares.select_related("colleague")
    by_name = F("colleague__username").asc(nulls_first=True)
    return [] if check.is_frozen else list(shares.order_by(by_name))


@transaction.atomic
def set_shares(user: User, check_id: UUID, rights: Rights, *, only: bool = False) -> None:
    """With `only`, whoever is not named loses their share."""
    check = lock(user, check_id)
    require_sharer(user, check)
    if check.is_frozen:
        raise RefusedError(_("This check is signed off, so the whole newsroom can read it."))
    held = {share.colleague: share.may_edit for share in shares_of(check)}
    wanted = {**dict.fromkeys(held if only else ()), **rights}
    changes = {who: right for who, right in wanted.items() if right != held.get(who)}
    for colleague, may_edit in changes.items():
        check.shares.filter(colleague=colleague).delete()
        if may_edit is not None:
            _require_shareable(check, colleague, may_edit)
            check.shares.create(colleague=colleague, may_edit=may_edit)
    if changes:
        # An earlier release did not set the title apart from the claims, as a search needs.
        describe(check, check.title, list(check.claims.values_list("text", flat=True)))
        check.save(update_fields=["search_text"])
        record_many(_event(user, check, who, right) for who, right in changes.items())


def _require_shareable(check: Check, colleague: User | None, may_edit: bool) -> None:
    if check.is_example:
        raise RefusedError(_("The example is invented, so it cannot be shared."))
    if may_edit and colleague is NEWSROOM:
        raise RefusedError(_("The whole newsroom can only read. Name each co-worker."))
    if colleague and colleague.pk in (check.author_id, check.first_author_id):
        raise RefusedError(_("This check is already theirs."))
    # Until then, what stands as its claims is a whole post, or sentences that nobody has chosen.
    if not may_edit and (check.needs_confirmation or not check.model_versions):
        raise RefusedError(
            _("Its claims are not settled yet. Share it once they are confirmed and under way.")
        )


def _event(user: User, check: Check, colleague: User | None, may_edit: bool | None) -> Event:
    kind = "newsroom" if colleague is NEWSROOM else "coworker" if may_edit else "reader"
    facts = {"kind": kind, "username": colleague.username if colleague else None}
    return Event(UNSHARED if may_edit is None else SHARED, user, check.pk, facts)
