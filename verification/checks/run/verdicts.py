"""Take one claim through the engine: for the first time, and again after corrections."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from verification.audit import snapshots
from verification.checks.edit.carrying import next_rank
from verification.checks.models import CheckedClaim, Correction, StoredPage
from verification.checks.models.page import PENDING
from verification.checks.run.chosen_providers import providers_for
from verification.checks.run.desk_input import desk_input_for
from verification.checks.run.leases import Lease
from verification.checks.run.page_reader import shared_reader
from verification.checks.store import stage_rows
from verification.checks.store.page_rows import engine_pages
from verification.engine.evidence.desk_input import SourceRating
from verification.engine.pipeline import check_claim, weigh
from verification.engine.retrieval.results import JOURNALIST, Page, Purpose, Query
from verification.engine.retrieval.search import search_all
from verification.engine.retrieval.urls import site_of
from verification.engine.stages import Decided, Ranked, Read, Searched, Stage
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools
from verification.library.site_ratings import rate


def decide(lease: Lease, claim: CheckedClaim, tools: Tools) -> Iterator[Stage]:
    """Store each stage that the claim has not been through, as it ends."""
    for stage in _remaining_stages(claim, tools):
        match stage:
            case Searched():
                stage_rows.store_searched(lease, claim, stage)
            case Read():
                stage_rows.store_read(lease, claim, stage)
            case Ranked() if claim.stage < CheckedClaim.Stage.RANKED:
                stage_rows.store_ranked(lease, claim, stage)
            case Decided():
                stage_rows.store_decided(lease, claim, stage)
        yield stage


def redecide(lease: Lease, claim: CheckedClaim, tools: Tools) -> None:
    """Gather the evidence that people have asked for, and weigh it all with their corrections."""
    corrections = list(claim.corrections.all())
    if not corrections or corrections[-1].pk <= claim.weighed_to:
        return
    for row in claim.pages.filter(status=PENDING, erased=False):
        page = replace(_read_added(row), provider=JOURNALIST)
        stage_rows.store_added(lease, claim, row, Read((page,), _ratings([page])))
    asked = {
        s.query.text for s in claim.retrieval.searches if s.query.purpose == Purpose.JOURNALIST
    }
    queries = (c.value for c in corrections if c.kind == Correction.Kind.QUERY)
    for text in dict.fromkeys(text for text in queries if text not in asked):
        query = Query(text, detect_language(text, [claim.language]), Purpose.JOURNALIST)
        searched = Searched(search_all([query], providers_for(claim)))
        stage_rows.store_further_search(lease, claim, searched, _read(claim, searched))
    *_, decided = weigh(claim.as_claim(), _pages(claim), tools, desk_input_for(claim, corrections))
    assert isinstance(decided, Decided)
    stage_rows.store_redecided(lease, claim, decided, corrections[-1].pk)


def _remaining_stages(claim: CheckedClaim, tools: Tools) -> Iterator[Stage]:
    if claim.stage == CheckedClaim.Stage.WAITING:
        providers, desk_input = providers_for(claim), desk_input_for(claim)
        yield from check_claim(
            claim.as_claim(), providers, shared_reader(), tools, desk_input, rate
        )
        return
    if claim.stage == CheckedClaim.Stage.SEARCHED:
        yield _read(claim, Searched(claim.retrieval.unread))
    if claim.stage < CheckedClaim.Stage.DECIDED:
        yield from weigh(claim.as_claim(), _pages(claim), tools, desk_input_for(claim))


def _pages(claim: CheckedClaim) -> tuple[Page, ...]:
    return engine_pages(list(claim.pages.exclude(status=PENDING)))


def _read(claim: CheckedClaim, searched: Searched) -> Read:
    known = list(claim.pages.exclude(url="").values_list("url", flat=True))
    pages = shared_reader().read_searches(searched.searches, claim.text, next_rank(claim), known)
    # A library item without a URL is known by its text.
    texts = {page.article.text for page in _pages(claim) if page.article and not page.url}
    fresh = tuple(p for p in pages if p.url or not p.article or p.article.text not in texts)
    return Read(fresh, _ratings(fresh))


def _read_added(row: StoredPage) -> Page:
    if row.added == StoredPage.Added.URL:
        return shared_reader().read_url(row.url)
    return shared_reader().read_document(snapshots.load(row.raw_snapshot) or b"", row.content_type)


def _ratings(pages: Sequence[Page]) -> Mapping[str, SourceRating]:
    return rate({site_of(page.url) for page in pages if page.url})
