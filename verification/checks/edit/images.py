"""What a person may change about text that was read from pixels, and about a submitted image."""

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
    """A submitted image, or an image or a scan that a person added."""
    is_own = page.added or (page.image_snapshot and not page.claim_id)
    return bool(is_own and (page.from_pixels or page.image_snapshot) and not page.erased)


def correct_text(user: User, check_id: UUID, page_id: int, text: str, seen: str | None) -> None:
    """`seen` is the snapshot of the text that the person was looking at."""
    text = "\n".join(filter(None, map(one_line, text.splitlines())))
    with editing(user, check_id) as check:
        row = get_object_or_404(check.pages.current(), pk=page_id)
        if not has_correctable_text(row):
            raise RefusedError(_("Only text that was read from an image or a scan is corrected."))
        if seen not in (None, row.text_snapshot):
            raise RefusedError(_("Someone has just changed this. Send yours again to replace it."))
        unread = Article("", from_pixels=True, is_image=True)
        before = load_articles([row], corrected=False).get(row.pk, unread)
        if text == before.text:
            return
        if are_barred([erasure_marks((), [text])])[0]:
            raise RefusedError(str(Failure.ERASED.label))
        let_go([row.text_snapshot] if row.text_snapshot else [])
        row.text_snapshot = snapshots.keep(adapter(Article).dump_json(replace(before, text=text)))
        row.status, row.sketch = PageStatus.READ.value, sketch_of(text)
        row.from_pixels, row.flagged = True, False
        if row.claim:
            _weigh_again(row.claim, row.search_rank)
        elif _withdraw_offered_claims(check):
            row.status = PENDING
        row.save()
        queue.requeue(check)
        record(
            "image.corrected",
            actor=user,
            check_id=check.pk,
            facts={
                "claim": row.claim_id,
                "page": row.search_rank,
                "snapshots": [row.text_snapshot],
            },
            payload={"was": before.text, "text": text},
            confidential=row.confidential,
        )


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


def _withdraw_offered_claims(check: Check) -> bool:
    """Not if a person has confirmed them or worked on them."""
    chosen = TrailEntry.objects.filter(check_id=check.pk, action__in=_CHOOSING)
    corrections = Correction.objects.filter(claim__in_check=check)
    if (
        check.corrects_id
        or check.state != Check.State.DRAFT
        or chosen.exists()
        or corrections.exists()
    ):
        return False
    check.claims.update(retired=True)
    summarise(check)
    return True


def _weigh_again(claim: CheckedClaim, rank: int) -> None:
    """Places in the old text mean nothing now. The page's other corrections count as new."""
    scrub_passages(claim, [rank])
    for correction in claim.corrections.filter(search_rank=rank):
        if correction.start is None:
            copy_row(correction)
        correction.delete()
