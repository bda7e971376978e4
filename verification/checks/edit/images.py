"""What a person may change about text that was read from pixels, and about a submitted image."""

import re
from dataclasses import replace
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit import snapshots
from verification.audit.erased_marks import are_barred, erasure_marks
from verification.audit.models import TrailEntry
from verification.audit.trail import record
from verification.checks.access import RefusedError, editing, require_discloser
from verification.checks.edit.claims import summarise
from verification.checks.edit.versions import copy_row
from verification.checks.intake.inputs import one_line
from verification.checks.models import Check, CheckedClaim, Correction, StoredPage
from verification.checks.models.page import PENDING
from verification.checks.run import queue
from verification.checks.run.failures import Failure
from verification.checks.store.packed_json import adapter
from verification.checks.store.page_marks import sketch_of
from verification.checks.store.page_rows import load_articles
from verification.checks.store.scrubbing import scrub_passages
from verification.checks.store.spare_snapshots import let_go
from verification.engine.retrieval.results import Article, PageStatus

_CHOOSING = ("claims.confirmed", "claims.edited")


def has_correctable_text(page: StoredPage) -> bool:
    """An image or a scan that was submitted, or that a person added."""
    is_own = page.added or not (page.claim_id or page.earlier_than_id)
    return bool(is_own and (page.from_pixels or page.is_exhibit) and not page.erased)


def correct_text(user: User, check_id: UUID, page_id: int, text: str, seen: str | None) -> None:
    """`seen` is the snapshot of the text that the person was looking at."""
    with editing(user, check_id) as check:
        row = get_object_or_404(check.pages.current(), pk=page_id)
        if seen not in (None, row.text_snapshot):
            raise RefusedError(_("Someone has just changed this. Send yours again to replace it."))
        if set_text(user, check, row, text):
            queue.requeue(check)


def set_text(user: User | None, check: Check, row: StoredPage, text: str) -> bool:
    """Call it with the check locked. If it gives True, the check has to run again."""
    if not has_correctable_text(row):
        raise RefusedError(_("Only text that was read from an image or a scan is corrected."))
    text = "\n".join(filter(None, map(one_line, text.splitlines())))
    if row.status == PENDING and row.text_snapshot:  # the last correction still waits for its run
        row.status = PageStatus.READ.value
    unread = Article("", from_pixels=True, is_image=bool(row.image_hash))
    before = load_articles([row], corrected=False).get(row.pk, unread)
    if text == before.text:
        return False
    if are_barred([erasure_marks((), [text])])[0]:
        raise RefusedError(str(Failure.ERASED.label))
    let_go([row.text_snapshot] if row.text_snapshot else [])
    row.text_snapshot = snapshots.keep(adapter(Article).dump_json(replace(before, text=text)))
    row.status, row.sketch = PageStatus.READ.value, sketch_of(text)
    row.from_pixels, row.flagged = True, False
    if row.claim:
        _weigh_again(row.claim, row.search_rank)
    else:
        _withdraw_offered_claims(check)
        _move_claims(check, before.text, text)
        if check.has_statements or not check.claims.exists():
            row.status, row.packed_outline = PENDING, b""
    row.save()
    record(
        "image.corrected",
        actor=user,
        check_id=check.pk,
        facts={"claim": row.claim_id, "page": row.search_rank, "snapshots": [row.text_snapshot]},
        payload={"was": before.text, "text": text},
        confidential=row.confidential or (check.is_pasted and not row.claim),
    )
    return True


def set_confidential(user: User, check_id: UUID, confidential: bool) -> None:
    """A submitted image is an exhibit, in exports and for colleagues, unless it is kept back."""
    with editing(user, check_id) as check:
        if not (row := check.pages.articles().exclude(image_hash="").first()):
            raise RefusedError(_("This check has no submitted image."))
        if not confidential:
            require_discloser(user, check)
        if row.confidential != confidential:
            row.confidential = confidential
            row.save(update_fields=["confidential"])
            record("image.withheld", actor=user, check_id=check.pk, facts={"kept": confidential})


def _withdraw_offered_claims(check: Check) -> None:
    """Not if a person has confirmed them or worked on them."""
    chosen = TrailEntry.objects.filter(check_id=check.pk, action__in=_CHOOSING)
    corrections = Correction.objects.filter(claim__in_check=check)
    is_new = check.state == Check.State.DRAFT and not check.corrects_id
    if is_new and not (chosen.exists() or corrections.exists()):
        check.claims.update(retired=True)
        summarise(check)


def _move_claims(check: Check, before: str, after: str) -> None:
    """Each follows the words that it was taken from, and has no place if those were changed."""
    for claim in CheckedClaim.with_retired.filter(in_check=check):
        if span := claim.span:
            found = re.finditer(re.escape(before[slice(*span)]), after)
            nearest = min(found, key=lambda at: abs(at.start() - span[0]), default=None)
            claim.start, claim.end = nearest.span() if nearest else (None, None)
            claim.save(update_fields=["start", "end"])


def _weigh_again(claim: CheckedClaim, rank: int) -> None:
    """Places in the old text mean nothing now. The page's other corrections count as new."""
    scrub_passages(claim, [rank])
    for correction in claim.corrections.filter(search_rank=rank):
        if correction.start is None:
            copy_row(correction)
        correction.delete()
