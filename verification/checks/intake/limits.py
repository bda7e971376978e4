"""How much one person may ask of the desk at once."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.checks.access import RefusedError

PER_MINUTE = 240
WAITING = 250
WAITING_IN_BATCHES = 2_000


class TooManyError(RefusedError):
    pass


def admit_check(author: User) -> None:
    checks = author.checks.filter(batch=None)
    now = timezone.now()
    if checks.filter(created_at__range=(now - timedelta(minutes=1), now)).count() >= PER_MINUTE:
        raise TooManyError(
            _("You have started %(limit)s checks in a minute, which is the limit. Wait a minute.")
            % {"limit": PER_MINUTE}
        )
    _admit(checks.unfinished().count() + 1, WAITING)


def admit_batch(author: User, size: int) -> None:
    _admit(author.checks.exclude(batch=None).unfinished().count() + size, WAITING_IN_BATCHES)


def _admit(waiting: int, limit: int) -> None:
    if waiting > limit:
        raise TooManyError(
            _("You may have %(limit)s checks waiting. Let some finish, or cancel some.")
            % {"limit": limit}
        )
