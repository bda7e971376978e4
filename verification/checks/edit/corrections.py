"""What people change about a claim's evidence. Each change queues the verdict to be recomputed."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import Event, record, record_many
from verification.checks.access import RefusedError, editing, require_discloser
from verification.checks.edit.carrying import set_on_page
from verification.checks.intake.inputs import one_line
from verification.checks.models import Check, CheckedClaim, Correction, StoredPage
from verification.checks.models.page import PENDING
from verification.checks.run import queue
from verification.checks.run.desk_input import YES

Kind = Correction.Kind
MAX_PAGES = 250  # of one claim, with all that people have added
_KNOWN_BY = {"url": "url", "file": "raw_snapshot", "note": "text_snapshot"}


@dataclass(frozen=True)
class Change:
    kind: Correction.Kind
    was: str  # what the person was looking at
    value: str
    span: tuple[int, int] | None = None  # of the passage


class ConflictError(RefusedError):
    """Someone else changed the same things first."""

    def __init__(self, theirs: dict[Change, str]) -> None:
        super().__init__(_("Someone changed this while you were editing. Nothing is saved yet."))
        self.theirs = theirs


def correct_page(user: User, check_id: UUID, page_id: int, changes: Sequence[Change]) -> None:
    """Apply every change, or none if one would overwrite an edit that the person has not seen."""
    with editing(user, check_id) as check:
        page = get_object_or_404(check.pages.current(), pk=page_id, erased=False)
        if page.claim:
            require_verdict(page.claim)
        current = {change: _current_value(page, change) for change in changes}
        if theirs := {c: now for c, now in current.items() if now not in (c.was, c.value)}:
            raise ConflictError(theirs)
        if not (changes := [change for change in changes if current[change] != change.value]):
            return
        if any(change.kind == Kind.CONFIDENTIAL and not change.value for change in changes):
            require_discloser(user, check)
        for change in changes:
            _apply(user, page, change)
        page.save()
        queue.requeue(check)
        record_many(_event(user, page, change) for change in changes)


def exclude_later(user: User, check_id: UUID, claim_id: int, exclude: bool) -> None:
    _correct_claim(user, check_id, claim_id, Kind.EXCLUDE_LATER, YES if exclude else "")


def add_query(user: User, check_id: UUID, claim_id: int, query: str) -> None:
    _correct_claim(user, check_id, claim_id, Kind.QUERY, query)


def give_earlier_pieces(user: User, check_id: UUID, page_id: int, urls: Sequence[str]) -> None:
    """Judge a page's authorship again, against these pieces by the same author."""
    with editing(user, check_id) as check:
        page = get_object_or_404(check.pages.current(), pk=page_id, erased=False)
        page.earlier_pieces.exclude(url__in=urls, status="read").delete()
        read = set(page.earlier_pieces.values_list("url", flat=True))
        for url in urls:
            if url not in read:
                page.earlier_pieces.create(in_check=check, url=url, status=PENDING)
        page.flagged = False
        page.save(update_fields=["flagged"])
        queue.requeue(check)
        facts = {"claim": page.claim_id, "page": page.search_rank}
        record("pieces.given", actor=user, check_id=check.pk, facts=facts, payload={"urls": urls})


def require_verdict(claim: CheckedClaim) -> None:
    """The models answer first and alone, so that their own answer is on record."""
    if claim.stage < CheckedClaim.Stage.DECIDED:
        raise RefusedError(_("Wait for the first verdict, then try again."))


def claim_with_room(check: Check, claim_id: int) -> CheckedClaim:
    claim = get_object_or_404(check.claims, pk=claim_id)
    require_verdict(claim)
    if claim.pages.count() >= MAX_PAGES:
        raise RefusedError(
            _("A claim can have %(limit)s pages. Start a new check.") % {"limit": MAX_PAGES}
        )
    return claim


def _correct_claim(user: User, check_id: UUID, claim_id: int, kind: Kind, value: str) -> None:
    with editing(user, check_id) as check:
        if kind == Kind.QUERY:
            claim = claim_with_room(check, claim_id)
            if value in claim.retrieval.answered_queries():
                raise RefusedError(_("That query has been run. Its pages are in the list."))
        else:
            require_verdict(claim := get_object_or_404(check.claims, pk=claim_id))
        claim.corrections.create(by=user, kind=kind, value=value)
        queue.requeue(check)
        record(
            "evidence.corrected",
            actor=user,
            check_id=check.pk,
            facts={"claim": claim.pk, "kind": kind},
            payload={"value": value},
        )


def _current_value(page: StoredPage, change: Change) -> str:
    """What people have left there. A label that only the models have moved is no conflict."""
    if change.kind == Kind.DATE:
        return page.published.isoformat() if page.published else ""
    if change.kind == Kind.BYLINE:
        return one_line(page.author)
    if change.kind == Kind.CONFIDENTIAL:
        return YES if page.confidential else ""
    start, end = change.span or (None, None)
    last = Correction.objects.filter(
        claim=page.claim, search_rank=page.search_rank, kind=change.kind, start=start, end=end
    ).last()
    return last.value if last else change.was


def _apply(user: User, page: StoredPage, change: Change) -> None:
    set_on_page(page, change.kind, change.value)
    if change.kind == Kind.CONFIDENTIAL and page.confidential:
        # Each wording of the claim has its own copy of the page, and an earlier one may come back.
        column = _KNOWN_BY[page.added]
        same = {"added": page.added, column: getattr(page, column)}
        page.in_check.pages.filter(**same).update(confidential=True)
    if page.claim:
        start, end = change.span or (None, None)
        page.claim.corrections.create(
            by=user,
            kind=change.kind,
            search_rank=page.search_rank,
            start=start,
            end=end,
            was=change.was,
            value=change.value,
        )


def _event(user: User, page: StoredPage, change: Change) -> Event:
    return Event(
        "evidence.corrected" if page.claim else "article.corrected",
        user,
        page.in_check_id,
        {
            "claim": page.claim_id,
            "page": page.search_rank,
            "kind": change.kind,
            "span": change.span,
        },
        {"was": change.was, "value": change.value},
        page.confidential,
    )
