"""Old unsigned checks let go of the raw copies that their verdicts and citations do not rest on.

The text that was read from each page stays, so such a check can still be corrected and replayed.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from verification.accounts.models import Desk
from verification.audit.trail import record
from verification.checks.models import Check, CheckedClaim, StoredPage
from verification.checks.store.spare_snapshots import mark_spare
from verification.engine.evidence.findings import PageLabel

AT_A_TIME = 10  # checks


def thin_out() -> None:
    """Does nothing until an admin has chosen a number of days."""
    if (days := Desk.current().raw_copy_days) is None:
        return
    for pk in list(_due(days).order_by().values_list("pk", flat=True)[:AT_A_TIME]):
        with transaction.atomic():
            if check := _due(days).select_for_update().filter(pk=pk).first():
                _thin(check)


def _due(days: int) -> QuerySet[Check]:
    cutoff = timezone.now() - timedelta(days=days)
    unsigned = [Check.State.DRAFT, Check.State.IN_REVIEW]
    checks = Check.objects.filter(state__in=unsigned, created_at__lt=cutoff)
    finished = checks.filter(status__in=[Check.Status.DONE, Check.Status.FAILED])
    return finished.exclude(thinned_at_revision=F("revision")).exclude(
        pages__fetched_at__gte=cutoff
    )


def _thin(check: Check) -> None:
    claims = CheckedClaim.with_retired.filter(in_check=check)
    spare = [row for claim in claims for row in _unneeded(claim)]
    mark_spare(row.raw_snapshot for row in spare)
    check.pages.filter(pk__in=[row.pk for row in spare]).update(raw_snapshot="")
    Check.objects.filter(pk=check.pk).update(thinned_at_revision=F("revision"))
    if spare:
        record("pages.thinned", actor=None, check_id=check.pk, facts={"pages": len(spare)})


def _unneeded(claim: CheckedClaim) -> QuerySet[StoredPage]:
    """Exports cite the useful pages. What a person added or corrected stays too."""
    needed = {rank for rank in claim.corrections.values_list("search_rank", flat=True) if rank}
    useful = (PageLabel.USEFUL, PageLabel.VERY_USEFUL)
    for answer in (claim.answer, claim.first_answer):
        needed.update(page.search_rank for page in answer.pages if page.label in useful)
        for origin in answer.verdict.origins if answer.verdict else ():
            needed.update(origin.pages)
    rows = claim.pages.filter(added="", erased=False, citations=None).exclude(raw_snapshot="")
    return rows.exclude(search_rank__in=needed)
