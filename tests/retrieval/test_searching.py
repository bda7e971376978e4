import threading
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.engine.claims.claim import Claim
from verification.engine.languages import LANGUAGES
from verification.engine.retrieval.queries import OTHER_SIDE, make_queries
from verification.engine.retrieval.results import Hit, Purpose, Query, Search, SearchStatus
from verification.engine.retrieval.search import merge_hits, search_all, search_incomplete


def search(provider, pages, purpose=Purpose.CLAIM, status=SearchStatus.OK):
    hits = tuple(Hit(f"https://a.example/{page}") for page in pages)
    return Search(provider, Query("q", "en", purpose), status, hits)


def merged(*searches):
    return [int(found.hit.url.rpartition("/")[2]) for found in merge_hits(searches)]


def test_queries_cover_names_the_other_side_and_the_second_wording():
    text = "The new bridge that Ada Vale opened in 2019 has failed its structural inspection"
    claim = Claim(text, "en", second_wording="Η γέφυρα απέτυχε στον έλεγχο")
    queries = make_queries(claim, ["Ada Vale"])
    assert queries[0] == Query(text, "en")
    assert queries[1].text == "Ada Vale bridge opened 2019 structural inspection"
    assert [(query.language, query.purpose) for query in queries[2:]] == [
        ("en", "other_side"),
        ("el", "second_wording"),
        ("el", "keywords"),
        ("el", "other_side"),
    ]
    assert set(OTHER_SIDE) == set(LANGUAGES)


@given(st.lists(st.text(max_size=30), max_size=60).map(" ".join), st.sampled_from(["ar", "fr"]))
def test_queries_are_short_and_distinct(text, language):
    texts = [query.text for query in make_queries(Claim(text, language))]
    assert len(set(texts)) == len(texts)
    assert all(0 < len(text) < 300 for text in texts)


@dataclass
class Scripted:
    name: str
    act: object
    outside = False

    def search(self, query):
        self.act()
        return Search(self.name, query, SearchStatus.EMPTY)


def test_searches_run_together_and_keep_their_order():
    together = threading.Barrier(4)
    queries = [Query("a", "en"), Query("b", "en")]
    searches = search_all(queries, [Scripted(name, lambda: together.wait(10)) for name in "xy"])
    assert [s.provider + s.query.text for s in searches] == ["xa", "xb", "ya", "yb"]
    assert {s.status for s in searches} == {"empty"}


def test_a_provider_that_hangs_or_breaks_has_failed():
    release = threading.Event()
    providers = [Scripted("x", release.wait), Scripted("y", lambda: 1 / 0), Scripted("z", int)]
    searches = search_all([Query("a", "en")], providers, seconds=0.5)
    release.set()
    assert [s.status for s in searches] == ["failed", "failed", "empty"]


def test_the_web_order_for_the_claim_leads_and_the_others_keep_places():
    pages = merged(
        search("library", [200, 201]),
        search("web", [0, 1, *range(100, 130)], Purpose.OTHER_SIDE),
        search("web", range(60)),
    )
    assert pages[:43] == list(range(43))
    assert sorted(pages[43:]) == [100, 101, 102, 103, 104, 200, 201]


def test_a_result_that_is_a_script_is_dropped():
    hits = (Hit("javascript://a.example/%0aalert(1)"), Hit("https://a.example/1"))
    assert merged(Search("web", Query("q", "en"), SearchStatus.OK, hits)) == [1]


def test_searches_that_find_the_same_pages_change_nothing():
    same = [search("web", range(50), purpose) for purpose in Purpose]
    assert merged(*same) == list(range(50))


@given(st.lists(st.lists(st.integers(0, 99), max_size=70), max_size=12))
def test_merging_fills_fifty_places_with_distinct_pages(found):
    pages = merged(*(search("web", pages) for pages in found))
    assert len(pages) == len(set(pages)) == min(50, len(set().union(*found)))


FAILED, EMPTY = {"status": SearchStatus.FAILED}, {"status": SearchStatus.EMPTY}


@pytest.mark.parametrize(
    ("searches", "incomplete"),
    [
        ([search("web", [], **FAILED), search("wikipedia", [1])], True),
        ([search("web", [], status=SearchStatus.DEGRADED)], True),
        ([search("web", [], **FAILED), search("web", [1], Purpose.OTHER_SIDE)], True),
        ([search("web", [], **FAILED), search("searxng", [1])], False),
        ([search("searxng", [], **EMPTY)], False),
        ([search("library", [], **EMPTY)], False),
        ([search("library", [1]), search("wikipedia", [], **FAILED)], True),
    ],
)
def test_a_failed_search_is_not_a_lack_of_evidence(searches, incomplete):
    assert search_incomplete(searches) is incomplete
