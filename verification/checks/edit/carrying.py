"""Carry people's decisions over when a claim is searched again or reworded.

The new claim has pages of its own, so a decision finds its page by address or text, and its
passage by its words. A page that somebody touched comes along even if no search finds it again.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from django.db.models import Max, Q

from verification.audit.trail import record
from verification.checks.edit.rewording import asks_the_same
from verification.checks.edit.versions import copy_row
from verification.checks.models import CheckedClaim, Correction, StoredPage
from verification.checks.models.page import same_page
from verification.checks.store.page_rows import load_articles
from verification.engine.flags.flag import FlagState
from verification.engine.retrieval.urls import site_of
from verification.library.site_ratings import rate

Kind = Correction.Kind


def carry_decisions(claim: CheckedClaim) -> None:
    """Give a decided claim whatever was decided about the others of its lineage, in order."""
    relatives = Correction.objects.filter(
        claim__in_check=claim.in_check_id, claim__lineage=claim.lineage
    )
    held = {_identity(own) for own in claim.corrections.all()}
    rows, carried, lapsed = list(claim.pages.all()), 0, 0
    for decision in relatives.exclude(kind=Kind.LAPSED).order_by("at", "pk"):
        if _identity(decision) in held or not _may_follow(decision, claim):
            continue
        held.add(_identity(decision))
        copies = _carry(decision, claim, rows)
        lapsed += any(copy.kind == Kind.LAPSED for copy in copies)
        carried += any(copy.kind != Kind.LAPSED for copy in copies)
    _move_flags(claim, rows)
    if carried or lapsed:
        _rate_sites(claim, rows)
        facts = {"claim": claim.pk, "carried": carried, "lapsed": lapsed}
        record("decisions.carried", actor=None, check_id=claim.in_check_id, facts=facts)


def next_rank(claim: CheckedClaim) -> int:
    return int(claim.pages.aggregate(last=Max("search_rank"))["last"] or 0) + 1


def set_on_page(page: StoredPage, kind: str, value: str) -> None:
    """A page's row holds its date, its byline and whether it is confidential."""
    if kind == Kind.DATE:
        page.published = date.fromisoformat(value) if value else None
    elif kind == Kind.BYLINE:
        page.author, page.flagged = value, False
    elif kind == Kind.CONFIDENTIAL:
        page.confidential = bool(value)


def _identity(decision: Correction) -> tuple[object, ...]:
    """What a decision has in common with its copies."""
    return decision.at, decision.by_id, decision.value


def _may_follow(decision: Correction, claim: CheckedClaim) -> bool:
    """A query goes to no provider that its author did not choose for it."""
    return decision.kind != Kind.QUERY or {*claim.providers} <= {*decision.claim.providers}


def _carry(decision: Correction, claim: CheckedClaim, rows: list[StoredPage]) -> list[Correction]:
    if decision.search_rank is None:
        return [copy_row(decision, claim_id=claim.pk)]
    source = decision.claim.pages.filter(search_rank=decision.search_rank, erased=False).first()
    if source is None:
        return []
    twins = [row for row in rows if same_page(row, source)]
    if not any(_stands_in_for(row, source) for row in twins):
        rows.append(
            copy_row(source, claim_id=claim.pk, search_rank=next_rank(claim), flagged=False)
        )
        twins.append(rows[-1])
    if decision.kind in (Kind.ADDED, Kind.CONFIDENTIAL):
        twins = [row for row in twins if row.added]
    return [_copy_decision(decision, source, row, claim) for row in twins]


def _stands_in_for(row: StoredPage, source: StoredPage) -> bool:
    """What a person added keeps a row of its own, and a page that was read stays readable."""
    return row.added == source.added if source.added else row.is_read or not source.is_read


def _copy_decision(
    decision: Correction, source: StoredPage, row: StoredPage, claim: CheckedClaim
) -> Correction:
    # A page that is confidential in any wording is so in all, and no copy takes that back.
    if not row.erased and (decision.kind != Kind.CONFIDENTIAL or not source.confidential):
        set_on_page(row, decision.kind, decision.value)
        row.save()
    copy = {"claim_id": claim.pk, "search_rank": row.search_rank}
    if decision.end is None:
        return copy_row(decision, **copy)
    before, span = decision.claim, _find_passage(decision, source, row)
    if not span or (decision.kind == Kind.STANCE and not _is_same_question(before, claim)):
        return copy_row(decision, **copy, kind=Kind.LAPSED, start=None, end=None, was="")
    reworded = decision.reworded or before.text != claim.text
    return copy_row(decision, **copy, start=span[0], end=span[1], reworded=reworded)


def _find_passage(
    decision: Correction, source: StoredPage, row: StoredPage
) -> tuple[int, int] | None:
    articles = load_articles([source, row])
    if not (source.pk in articles and row.pk in articles):
        return None
    text, near = articles[row.pk].text, decision.start or 0
    words = articles[source.pk].text[near : decision.end]
    places = (found.span() for found in re.finditer(re.escape(words), text))
    return min(places, key=lambda span: abs(span[0] - near), default=None)


def _is_same_question(before: CheckedClaim, claim: CheckedClaim) -> bool:
    """A stance answers a question, so it says nothing about another."""
    return before.focus == claim.focus and asks_the_same(before.text, claim.text, claim.language)


def _move_flags(claim: CheckedClaim, rows: Sequence[StoredPage]) -> None:
    """An editor's decision hangs on a flag's row, so that row moves to the page's new copy."""
    worked_on = claim.in_check.pages.filter(
        Q(flags__state=FlagState.RAISED) | Q(earlier_pieces__isnull=False),
        claim__lineage=claim.lineage,
        erased=False,
    )
    for source in worked_on.exclude(claim=claim).distinct():
        twin = next((row for row in rows if row.is_read and same_page(row, source)), None)
        if twin and not worked_on.filter(pk=twin.pk).exists():
            twin.flags.all().delete()
            source.flags.update(page=twin)
            source.earlier_pieces.update(earlier_than=twin)
            StoredPage.objects.filter(pk__in=[source.pk, twin.pk]).update(flagged=False)


def _rate_sites(claim: CheckedClaim, rows: Sequence[StoredPage]) -> None:
    """The pages that came along were not among those that this claim's search rated."""
    ranked = {page.search_rank for page in claim.answer.pages}
    sites = {site_of(row.url) for row in rows if row.url and row.search_rank not in ranked}
    kept = claim.retrieval
    claim.retrieval = replace(kept, ratings={**rate(sites), **kept.ratings})
    claim.save(update_fields=["packed_retrieval"])
