"""The deadline for the claimant's reply."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import record
from verification.checks.access import RefusedError, lock, require_open
from verification.checks.models import Check
from verification.notices.actions import DEADLINE_PASSED, DEADLINE_SET
from verification.notices.models import Deadline
from verification.review.models import Review

MAX_DAYS = 365


def deadline_of(check: Check) -> datetime | None:
    return Deadline.objects.filter(pk=check.pk).values_list("at", flat=True).first()


def awaits_reply(check: Check) -> bool:
    answered = (Review.Reply.REPLIED, Review.Reply.DECLINED)
    is_answered = Review.objects.filter(pk=check.pk, reply_status__in=answered).exists()
    return not (check.is_frozen or is_answered)


@transaction.atomic
def set_deadline(user: User, check_id: UUID, at: datetime | None) -> None:
    check = lock(user, check_id)
    require_open(check)
    if at == deadline_of(check):
        return
    if at and at <= timezone.now():
        raise RefusedError(_("That time has passed. Choose a later one."))
    if at and (at - timezone.now()).days >= MAX_DAYS:
        raise RefusedError(_("A deadline can be up to a year away."))
    Deadline.objects.filter(pk=check.pk).delete()
    if at:
        Deadline.objects.create(in_check=check, at=at)
    record(DEADLINE_SET, actor=user, check_id=check.pk, facts={"due": at})


def note_passed() -> None:
    """Each deadline enters the trail once, however many workers look."""
    due = Deadline.objects.filter(passed=False, at__lte=timezone.now())
    for deadline in due.select_related("in_check"):
        with transaction.atomic():
            if due.filter(pk=deadline.pk).update(passed=True) and awaits_reply(deadline.in_check):
                facts = {"due": deadline.at}
                record(DEADLINE_PASSED, actor=None, check_id=deadline.pk, facts=facts)
