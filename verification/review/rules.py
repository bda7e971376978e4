"""Who may take a step of review, and when. Pages and the API share these rules."""

from django.utils.translation import gettext as _

from verification.accounts.access import require_role
from verification.accounts.models import Desk, Role, User
from verification.checks.access import RefusedError, require_open
from verification.checks.models import Check
from verification.checks.models.claim import awaits_recomputing


def may_review(user: User, check: Check) -> bool:
    return user.is_editor and (check.author_id != user.pk or Desk.current().desk_of_one)


def require_reviewer(user: User, check: Check) -> None:
    require_role(user, Role.EDITOR)
    if not may_review(user, check):
        raise RefusedError(_("An author cannot review their own check. Ask another editor."))
    require_open(check)


def require_finished(check: Check) -> None:
    if check.is_example:
        raise RefusedError(_("The example is invented, so it cannot go to review."))
    if check.is_unfinished:
        raise RefusedError(_("The check is still running. Try again when it has finished."))
    if check.status == Check.Status.FAILED:
        raise RefusedError(_("The check failed. Run it again first."))
    if check.claims.filter(awaits_recomputing()).exists():
        raise RefusedError(_("The verdict does not reflect the latest corrections. Recompute it."))
    if check.needs_confirmation:
        raise RefusedError(_("Confirm the article's claims and providers first."))


def past_comments(check: Check, revision: int) -> int:
    """A comment raises the revision and changes nothing, so whoever read one has read the next."""
    return revision + check.comments.filter(revision__gt=revision).count()


def require_revision(check: Check, revision: int) -> None:
    if check.revision != past_comments(check, revision):
        raise RefusedError(_("The check changed after you opened it. Read it again first."))


def require_comments_read(editor: User, check: Check, revision: int, last: int | None) -> None:
    """`last` is the last comment that they were shown. Without it, the revision tells."""
    others = check.comments.exclude(by=editor)
    unread = others.filter(revision__gt=revision) if last is None else others.filter(pk__gt=last)
    if unread.exists():
        raise RefusedError(_("There is a new comment since you opened this. Read it first."))
