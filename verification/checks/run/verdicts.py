"""Put one claim through the engine's pipeline, and store each stage as it ends."""

from collections.abc import Iterator, Sequence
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
from verification.engine.pauses import Pause
from verification.engine.pipeline import Resumed, Sources, check_claim
from verification.engine.retrieval.results import JOURNALIST, Page, Purpose, Query
from verification.engine.stages import Decided, Previewed, Ranked, Read, Searched, Stage
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools
from verification.library.site_ratings import rate

Reached = CheckedClaim.Stage


def decide(lease: Lease, claim: CheckedClaim, tools: Tools) -> Iterator[Stage | Pause]:
    """The models' own answer, from whichever stage the claim has reached."""
    if claim.stage == Reached.DECIDED:
        return
    resumed = None if claim.stage == Reached.WAITING else _resumed(claim)
    desk = desk_input_for(claim)
    read = Read((), {})
    for stage in check_claim(claim.as_claim(), _sources(claim), tools, desk, resumed):
        match stage:
            case Searched():
                stage_rows.store_searched(lease, claim, stage)
            case Previewed():
                stage_rows.store_previewed(lease, claim, stage)
            case Read():
                read = stage  # stored with the ranking, which says whose raw copies to keep
            case Ranked() if claim.stage < Reached.READ:
                stage_rows.store_read(lease, claim, read, stage)
                if claim.pages.filter(erased=True).exists():
                    # An erased page came back, and was stored as unread. It must be weighed so too.
                    yield from decide(lease, claim, tools)
                    return
                stage_rows.store_ranked(lease, claim, stage)
            case Ranked() if claim.stage < Reached.RANKED:
                stage_rows.store_ranked(lease, claim, stage)
            case Decided():
                stage_rows.store_decided(lease, claim, stage, read.pages)
        yield stage


def redecide(lease: Lease, claim: CheckedClaim, tools: Tools) -> None:
    """The answer with people's corrections, and with the evidence that they have asked for."""
    corrections = list(claim.corrections.all())
    if not corrections or corrections[-1].pk <= claim.weighed_to:
        return
    sources = _sources(claim)
    for row in claim.pages.filter(status=PENDING, erased=False):
        page = replace(_read_added(row), provider=JOURNALIST)
        stage_rows.store_added(lease, claim, row, sources.rated([page]))

    def stages(resumed: Resumed) -> Iterator[Stage]:
        desk = desk_input_for(claim, corrections)
        steps = check_claim(claim.as_claim(), sources, tools, desk, resumed)
        return (step for step in steps if not isinstance(step, Pause))

    if queries := _new_queries(claim, corrections):
        further = stages(replace(_resumed(claim), queries=queries))
        searched, read = next(further), next(s for s in further if isinstance(s, Read))
        assert isinstance(searched, Searched)
        stage_rows.store_further_search(lease, claim, searched, read)
    *_, decided = stages(_resumed(claim))
    assert isinstance(decided, Decided)
    stage_rows.store_redecided(lease, claim, decided, corrections[-1].pk)


def _sources(claim: CheckedClaim) -> Sources:
    return Sources(providers_for(claim), shared_reader(), rate)


def _resumed(claim: CheckedClaim) -> Resumed:
    pages = engine_pages(list(claim.pages.exclude(status=PENDING)))
    unread = claim.retrieval.unread if claim.stage == Reached.SEARCHED else None
    return Resumed(pages, next_rank(claim), unread)


def _new_queries(claim: CheckedClaim, corrections: Sequence[Correction]) -> list[Query]:
    asked = claim.retrieval.answered_queries()
    waiting = (c for c in corrections if c.pk > claim.weighed_to)
    texts = (c.value for c in waiting if c.kind == Correction.Kind.QUERY and c.value not in asked)
    return [
        Query(text, detect_language(text, [claim.language]), Purpose.JOURNALIST)
        for text in dict.fromkeys(texts)
    ]


def _read_added(row: StoredPage) -> Page:
    if row.added == StoredPage.Added.URL:
        return shared_reader().read_url(row.url)
    return shared_reader().read_document(snapshots.load(row.raw_snapshot) or b"", row.content_type)
