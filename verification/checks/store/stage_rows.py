"""Store each stage of a claim in one transaction, together with its entry in the trail.

Entries name pages by rank and snapshot, and passages by offset, so they hold no page's words.
"""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any

from verification.accounts.models import Desk
from verification.audit.trail import Event, record_many
from verification.checks.edit.carrying import carry_decisions
from verification.checks.edit.claims import summarise
from verification.checks.models import CheckedClaim, StoredPage
from verification.checks.run.leases import Lease
from verification.checks.store.packed_json import as_json, pack
from verification.checks.store.page_rows import add_raw_copies, any_erased, fill_rows, snapshots_of
from verification.checks.store.stage_results import Retrieval, SearchRecord, StoredAnswer
from verification.engine.evidence.findings import PageLabel, RankedPage, Stance, Verdict
from verification.engine.retrieval.results import Page
from verification.engine.retrieval.search import search_incomplete
from verification.engine.stages import Decided, Previewed, Ranked, Read, Searched
from verification.registry.active import runnable

Stage = CheckedClaim.Stage


def store_searched(lease: Lease, claim: CheckedClaim, stage: Searched) -> None:
    claim.stage = Stage.SEARCHED
    claim.search_incomplete = search_incomplete(stage.searches)
    claim.retrieval = Retrieval(tuple(map(SearchRecord.of, stage.searches)), unread=stage.searches)
    with lease.writing():
        claim.save()
        record_many([_searched(claim, stage)])


def store_previewed(lease: Lease, claim: CheckedClaim, stage: Previewed) -> None:
    """A provisional verdict is shown to people, so the trail has it. A list of pages is not one."""
    preview = stage.preview
    if any_erased(stage.quoted) or not (preview.glimpses or preview.verdict):
        return
    claim.retrieval = replace(claim.retrieval, preview=preview)
    with lease.writing():
        claim.save()
        if preview.verdict:
            facts = {"verdict": preview.verdict, "awaited": preview.awaited}
            record_many([_event("claim.previewed", claim, facts)])


def store_read(lease: Lease, claim: CheckedClaim, stage: Read, ranked: Ranked) -> None:
    """The raw copies of pages that are not relevant would take most of a desk's room."""
    claim.stage = Stage.READ
    pages = () if Desk.current().keeps_every_raw_copy else ranked.pages
    rows = _new_rows(claim, stage, {page.search_rank for page in pages if not _bears_on_it(page)})
    with lease.writing():
        claim.save()
        StoredPage.objects.bulk_create(rows)
        record_many([_read(claim, rows, stage)])


def store_ranked(lease: Lease, claim: CheckedClaim, stage: Ranked) -> None:
    claim.stage = Stage.RANKED
    claim.packed_first_answer = pack(StoredAnswer, StoredAnswer.of(stage.pages))
    ranking = [[page.search_rank, page.label, round(page.score, 3)] for page in stage.pages]
    with lease.writing():
        claim.save()
        record_many([_event("claim.ranked", claim, {"ranking": ranking, **_models(claim)})])


def store_decided(lease: Lease, claim: CheckedClaim, stage: Decided, pages: Sequence[Page]) -> None:
    """One of the `pages` that ranked as not relevant may have had something to say after all."""
    bare = claim.pages.filter(raw_snapshot="", erased=False)
    ranks = [page.search_rank for page in stage.pages if _bears_on_it(page)]
    late = add_raw_copies(bare.filter(search_rank__in=ranks), pages)
    claim.stage, claim.verdict = Stage.DECIDED, stage.verdict.label.value
    claim.packed_first_answer = pack(StoredAnswer, StoredAnswer.of(stage.pages, stage.verdict))
    claim.retrieval = replace(claim.retrieval, preview=None)
    with lease.writing():
        claim.save()
        summarise(lease.check)
        kept = [
            row.raw_snapshot
            for row in late
            if bare.filter(pk=row.pk).update(raw_snapshot=row.raw_snapshot)
        ]
        decided = _decided("claim.decided", claim, stage)
        facts = {**decided.facts, "snapshots": kept} if kept else decided.facts
        record_many([replace(decided, facts=facts)])
        carry_decisions(claim)


def store_added(lease: Lease, claim: CheckedClaim, row: StoredPage, stage: Read) -> None:
    fill_rows([(row, stage.pages[0])])
    _keep_ratings(claim, stage)
    with lease.writing():
        claim.save()
        row.save()
        record_many([replace(_read(claim, [row], stage), confidential=row.confidential)])


def store_further_search(lease: Lease, claim: CheckedClaim, searched: Searched, read: Read) -> None:
    searches = (*claim.retrieval.searches, *map(SearchRecord.of, searched.searches))
    claim.retrieval = replace(claim.retrieval, searches=searches)
    rows = _new_rows(claim, read)
    with lease.writing():
        claim.save()
        StoredPage.objects.bulk_create(rows)
        record_many([_searched(claim, searched), _read(claim, rows, read)])


def store_redecided(lease: Lease, claim: CheckedClaim, stage: Decided, weighed_to: int) -> None:
    claim.verdict, claim.weighed_to = stage.verdict.label.value, weighed_to
    claim.packed_answer = pack(StoredAnswer, StoredAnswer.of(stage.pages, stage.verdict))
    with lease.writing():
        claim.save()
        summarise(lease.check)
        record_many([_decided("claim.recomputed", claim, stage)])


def _bears_on_it(page: RankedPage) -> bool:
    sided = any(passage.stance in (Stance.SUPPORTS, Stance.REFUTES) for passage in page.passages)
    return sided or page.label != PageLabel.NOT_RELEVANT


def _new_rows(claim: CheckedClaim, stage: Read, text_only: Container[int] = ()) -> list[StoredPage]:
    rows = [
        StoredPage(in_check_id=claim.in_check_id, claim=claim, search_rank=page.search_rank)
        for page in stage.pages
    ]
    fill_rows(list(zip(rows, stage.pages, strict=True)), text_only)
    _keep_ratings(claim, stage)
    return rows


def _keep_ratings(claim: CheckedClaim, stage: Read) -> None:
    kept = claim.retrieval
    claim.retrieval = replace(kept, ratings={**stage.ratings, **kept.ratings}, unread=())


def _event(
    action: str, claim: CheckedClaim, facts: dict[str, Any], payload: dict[str, Any] | None = None
) -> Event:
    return Event(action, None, claim.in_check_id, {"claim": claim.pk, **facts}, payload)


def _models(claim: CheckedClaim) -> dict[str, Any]:
    versions = runnable(claim.in_check.model_versions)
    tasks = ("pages", "passages", "stance", "verdict")
    return {"models": {task: versions[task] for task in tasks if task in versions}}


def _searched(claim: CheckedClaim, stage: Searched) -> Event:
    searches = [[s.provider, s.query.purpose, s.status, len(s.hits)] for s in stage.searches]
    return _event(
        "claim.searched",
        claim,
        {"searches": searches, "incomplete": search_incomplete(stage.searches)},
        {"claim": claim.text, "queries": [search.query.text for search in stage.searches]},
    )


def _read(claim: CheckedClaim, rows: Sequence[StoredPage], stage: Read) -> Event:
    facts = {
        "read": [row.search_rank for row in rows if row.text_snapshot],
        "unread": {row.search_rank: row.status for row in rows if not row.text_snapshot},
        "snapshots": snapshots_of(rows),
    }
    payload = {
        "urls": {row.search_rank: row.url for row in rows if row.url},
        "ratings": {site: [r.quality, r.popularity] for site, r in stage.ratings.items()},
    }
    return _event("claim.read", claim, facts, payload)


def _decided(action: str, claim: CheckedClaim, stage: Decided) -> Event:
    verdict = as_json(Verdict, stage.verdict)
    del verdict["attribution"]  # words of the claim, like the parts' texts
    verdict["parts"] = [part.verdict.label for part in stage.verdict.parts]
    facts = {
        "verdict": verdict.pop("label"),
        **verdict,
        "pages": [_labels(page) for page in stage.pages if page.label],
        **_models(claim),
    }
    return _event(action, claim, facts)


def _labels(page: RankedPage) -> list[Any]:
    passages = [[p.start, p.end, p.label, p.stance] for p in page.passages]
    return [page.search_rank, page.label, page.origin, passages]
