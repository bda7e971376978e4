"""Which entries a user may read, and the words for them."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django_stubs_ext import StrOrPromise

from verification.accounts import actions as accounts
from verification.accounts.models import User
from verification.audit import actions as audit
from verification.audit.erasure import CHECK_DELETED
from verification.audit.models import TrailEntry
from verification.checks import actions as checks
from verification.checks.access import in_charge
from verification.checks.confidential import Withheld
from verification.checks.models import Check
from verification.console import actions as console
from verification.flags import actions as flags
from verification.library import actions as library
from verification.notices import actions as notices
from verification.registry import actions as registry
from verification.review import actions as review
from verification.sharing import actions as sharing

ACTION_LABELS: dict[str, StrOrPromise] = {
    action: label
    for app in (
        accounts,
        audit,
        checks,
        console,
        flags,
        library,
        notices,
        registry,
        review,
        sharing,
    )
    for action, label in app.LABELS.items()
}


def visible_entries(user: User) -> QuerySet[TrailEntry]:
    """Those of the checks the user sees, and their own. Only admins see others' accounts."""
    entries = TrailEntry.objects.all()
    if user.is_admin:
        return entries
    if user.is_editor:
        return entries.filter(Q(actor=user) | ~Q(action__in=accounts.LABELS))
    of_checks = Q(check_id__in=Check.objects.visible_to(user).values("pk"))
    return entries.filter(of_checks | Q(actor=user) & (Q(check_id=None) | Q(action=CHECK_DELETED)))


def withheld_from(user: User, check_id: UUID | None) -> Withheld:
    if user.is_editor or check_id is None:
        return Withheld()
    check = Check.objects.filter(pk=check_id).first()
    return Withheld.of(check) if check and not in_charge(user, check) else Withheld()


def may_read_payload(user: User, entry: TrailEntry) -> bool:
    return not entry.confidential or user.is_editor or entry.actor_id == user.pk
