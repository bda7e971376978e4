"""What is shown while pages are on their way. Every text here is invented."""

import time
from concurrent.futures import Future

from tests.evidence.conftest import CLAIM, REPORTS, pages
from verification.engine.claims.claim import Claim
from verification.engine.evidence.desk_input import DeskInput
from verification.engine.evidence.matcher import Matcher
from verification.engine.previews import previews
from verification.engine.retrieval.arrivals import Arrivals
from verification.engine.retrieval.results import Page, PageStatus
from verification.engine.stages import Previewed


def arriving(come, awaited, seconds=30):
    reading = {Future(): page for page in come}
    for future, page in reading.items():
        future.set_result(page)
    slow = {Future(): Page(90 + n, None, status=PageStatus.TIMED_OUT) for n in range(awaited)}
    return Arrivals(reading | slow, time.monotonic() + seconds)


def shown(arrivals, tools, **desk):
    stages = previews(Matcher(Claim(CLAIM, "en"), tools), arrivals, lambda _: DeskInput(**desk))
    return (stage.preview for stage in stages if isinstance(stage, Previewed))


def test_nothing_is_previewed_when_every_page_is_there(tools):
    assert not list(shown(arriving(pages(*REPORTS), 0), tools))


def test_a_few_slow_pages_get_a_provisional_verdict_with_its_quotes(tools):
    preview = next(shown(arriving(pages(*REPORTS, "Sow beans in March."), 1), tools))
    assert (preview.verdict, preview.awaited) == ("supported", 1)
    assert {glimpse.text for glimpse in preview.glimpses} == set(REPORTS)


def test_while_most_are_awaited_the_best_so_far_are_listed_without_a_verdict(tools):
    come = pages("Sow beans in March.", "The Oakhaven market is open.", *REPORTS)
    [preview] = shown(arriving(come, 6, seconds=0.6), tools, excluded=frozenset({4}))
    assert preview.verdict is None
    assert [glimpse.site for glimpse in preview.glimpses] == ["site3.example", "site2.example"]


def test_the_likeliest_pages_are_scored_while_the_rest_are_awaited(tools, monkeypatch):
    begun = []
    monkeypatch.setattr(tools.encoders, "start_relevance", begun.extend)
    come = pages(*(f"Sow {number} beans in March." for number in range(8)), *REPORTS)
    list(shown(arriving(come, 22, seconds=0.3), tools))
    assert len(begun) == 2  # each awaited page may yet take one of the 24 places
    assert all(any(report in text for _, text in begun) for report in REPORTS)


def test_pages_keep_their_order_and_late_ones_count_as_timed_out():
    found = list(arriving(pages(*REPORTS), 1, seconds=0))
    assert [(page.search_rank, bool(page.article)) for page in found] == [
        (1, True),
        (2, True),
        (90, False),
    ]
