"""One person's notices, as the screen and the API list them."""

from django.db.models import OuterRef, QuerySet, Subquery

from verification.accounts.models import User
from verification.checks.access import shown_title
from verification.checks.models import Check
from verification.notices.delivery import deliver
from verification.notices.models import Notice


def notices_of(user: User, *, unread: bool = False) -> QuerySet[Notice]:
    """Up to the moment, without waiting for a worker. Each has its check's present `title`."""
    deliver()
    notices = Notice.objects.for_user(user).select_related("entry")
    notices = notices.filter(read=False) if unread else notices
    its_check = Check.objects.filter(pk=OuterRef("in_check"))
    return notices.annotate(title=Subquery(its_check.values(shown=shown_title(user))))


def mark_read(user: User, up_to: int) -> None:
    """One that has arrived since they looked stays unread."""
    Notice.objects.filter(user=user, read=False, pk__lte=up_to).update(read=True)
