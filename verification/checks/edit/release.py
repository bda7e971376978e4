"""Its author lets the newsroom and readers see a check's draft and withdrawn wordings, or not."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from verification.accounts.models import User
from verification.audit.trail import Event, record_many
from verification.checks.access import lock
from verification.checks.confidential import title_from
from verification.checks.intake.submissions import describe
from verification.checks.models import Check


def may_release(user: User, check: Check) -> bool:
    author = check.first_author_id or check.author_id
    return user.pk == author if author else user.is_editor


@transaction.atomic
def release(user: User, check_id: UUID, released: bool) -> None:
    """Also after sign-off, and for every version, since they all hold the same draft."""
    check = lock(user, check_id)
    if not may_release(user, check):
        raise PermissionDenied
    while later := Check.objects.filter(corrects=check).first():
        check = later
    changed = [version for version in check.versions_so_far() if version.released != released]
    for version in changed:
        version.released = released
        version.save(update_fields=["released"])
        retitle(version)
    record_many(Event("check.released", user, v.pk, {"released": released}) for v in changed)


def retitle(check: Check) -> None:
    """From sign-off, everyone sees the title, and a search finds the write-up's headline too."""
    title, claims = check.title, list(check.claims.values_list("text", flat=True))
    headlines = Check.objects.filter(pk=check.pk).values_list("review__headline", flat=True)
    if check.is_frozen and check.is_pasted:
        own = check.pages.articles().values_list("title", flat=True).first()
        title = own if check.released and own else title_from(claims)
    describe(check, title, [*claims, *filter(None, headlines if check.is_frozen else ())])
    check.save(update_fields=["title", "search_text"])
