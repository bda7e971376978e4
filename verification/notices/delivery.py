"""Follow the trail, and make a notice for everyone whom a new entry concerns.

No step has to remember to send one, and none is made for a step that was rolled back.
"""

from django.db import transaction
from django.db.models import QuerySet

from verification.accounts.models import User
from verification.audit.models import TrailEntry
from verification.checks.models import Check
from verification.notices.actions import DEADLINE_PASSED
from verification.notices.models import Delivery, Notice
from verification.review.models import Review
from verification.sharing.actions import SHARED

ASSIGNED, SIGNED_OFF = "review.assigned", "review.signed_off"
KINDS = {
    ASSIGNED: "assigned",
    "review.sent_back": "sent_back",
    "review.comment": "commented",
    SIGNED_OFF: "signed_off",
    SHARED: "shared",
    DEADLINE_PASSED: "deadline_passed",
}
_BATCH = 50


def deliver() -> None:
    """Entries are committed in the order of their numbers, so none is passed over."""
    while _after(Delivery.objects.first() or Delivery()).exists():
        with transaction.atomic():
            delivery, _created = Delivery.objects.select_for_update().get_or_create(pk=1)
            for entry in _after(delivery)[:_BATCH]:
                _deliver(entry)
                delivery.number = entry.number
            delivery.save()


def _after(delivery: Delivery) -> QuerySet[TrailEntry]:
    return TrailEntry.objects.filter(action__in=KINDS, number__gt=delivery.number)


def _deliver(entry: TrailEntry) -> None:
    if entry.check_id and (check := Check.objects.filter(pk=entry.check_id).defer("input").first()):
        users = _concerned(entry, check).filter(is_active=True)
        Notice.objects.bulk_create(
            Notice(user=user, entry=entry, in_check=check)
            for user in users
            if user.pk != entry.actor_id
        )


def _concerned(entry: TrailEntry, check: Check) -> QuerySet[User]:
    facts, users = entry.facts, User.objects.all()
    if entry.action == SHARED:
        return users.filter(username=facts["username"]) if facts["username"] else users
    team = set(filter(None, (check.author_id, check.first_author_id)))
    if entry.action == SIGNED_OFF:
        team.update(check.shares.values_list("colleague", flat=True))
    elif not check.is_frozen:
        team.update(check.shares.filter(may_edit=True).values_list("colleague", flat=True))
    if entry.action == ASSIGNED:
        assignee = users.filter(username=facts["assignee"])
        return users.filter(pk__in=team) | assignee if facts["assignee"] else users.none()
    # An editor who has commented, or sent the check back, waits for the answer.
    earlier = check.comments.filter(at__lte=entry.at).values_list("by", flat=True)
    assigned = Review.objects.filter(pk=check.pk).values_list("assignee", flat=True)
    return users.filter(pk__in=team) | User.objects.editors().filter(pk__in=[*earlier, *assigned])
