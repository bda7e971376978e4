"""Delete a check that is not signed off, or evidence that a person added to one.

The trail keeps that it happened, and none of the words.
"""

from dataclasses import replace
from datetime import datetime
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.erasure import CHECK_DELETED, EVIDENCE_DELETED, erase
from verification.audit.models import TrailEntry
from verification.audit.trail import record
from verification.checks.access import RefusedError, answers_for, editing, lock
from verification.checks.models import Batch, CheckedClaim, Correction, StoredPage
from verification.checks.models.page import same_page
from verification.checks.run import queue
from verification.checks.store.page_rows import snapshots_of
from verification.checks.store.scrubbing import change_answers, entries_about
from verification.checks.store.spare_snapshots import let_go


@transaction.atomic
def delete_check(user: User, check_id: UUID) -> None:
    """A run in progress loses its lease with the row."""
    check = lock(user, check_id)
    if not answers_for(user, check):
        raise PermissionDenied
    if check.is_frozen:
        raise RefusedError(_("A check that is signed off cannot be deleted."))
    entries = list(TrailEntry.objects.filter(check_id=check_id))
    named = (digest for entry in entries for digest in entry.snapshots)
    let_go([*snapshots_of(check.pages.all()), *named])
    check.delete()
    Batch.objects.filter(pk=check.batch_id or 0, checks=None).delete()
    queue.dispatch(check.author_id)
    numbers = [entry.number for entry in entries if entry.content["payload"]]
    facts = {"version": check.version}
    erase(actor=user, action=CHECK_DELETED, check_id=check_id, entries=numbers, facts=facts)
    if check.corrects_id:
        record("check.version_discarded", actor=user, check_id=check.corrects_id, facts=facts)


def delete_addition(user: User, check_id: UUID, page_id: int) -> None:
    """From every claim and wording of this check, or an earlier wording would bring it back."""
    with editing(user, check_id) as check:
        page, now = get_object_or_404(check.pages, pk=page_id), timezone.now()
        if not page.added:
            raise RefusedError(_("Only what a person added can be deleted. Exclude this page."))
        rows = [row for row in check.pages.filter(added=page.added) if same_page(row, page)]
        entries = entries_about(rows)
        let_go(snapshots_of([*rows, *check.pages.filter(earlier_than__in=rows)]))
        for row in rows:
            _take_from_claim(user, row, now)
        queue.requeue(check)
        facts = {"claim": page.claim_id, "kind": page.added}
        erase(actor=user, action=EVIDENCE_DELETED, check_id=check_id, entries=entries, facts=facts)


def _take_from_claim(user: User, row: StoredPage, now: datetime) -> None:
    claim = CheckedClaim.with_retired.get(pk=row.claim_id or 0)
    rank = row.search_rank
    change_answers(
        claim, lambda a: replace(a, pages=tuple(p for p in a.pages if p.search_rank != rank))
    )
    claim.corrections.filter(search_rank=rank).delete()
    claim.corrections.create(by=user, at=now, kind=Correction.Kind.DELETED, value=row.added)
    row.delete()
