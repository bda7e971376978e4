from hypothesis import given
from hypothesis import strategies as st

from tests.evidence.conftest import REPORTS, page
from verification.engine.evidence.origins import fingerprint, number_origins
from verification.engine.retrieval.results import Article, Page

WIRE = " ".join(REPORTS)


def origins(found):
    return number_origins(found, [fingerprint(one.article.text) for one in found])


def test_copies_sites_archives_and_amp_twins_count_once():
    found = [
        page(1, WIRE),
        page(2, f"BREAKING. {WIRE.upper()} Subscribe for more."),
        page(3, "One story.", "https://news.paper.co.uk/a"),
        page(4, "Another story.", "https://web.archive.org/web/2020/https://paper.co.uk/b"),
        page(5, "A third.", "https://amp.mirror.org/c", canonical_url="https://paper.co.uk/c"),
        page(6, "Something else.", "https://other.co.uk/"),
    ]
    assert origins(found) == [1, 1, 2, 2, 2, 3]


def test_items_without_a_url_are_grouped_by_text_alone():
    found = [Page(n, None, article=Article(text)) for n, text in enumerate([*REPORTS, REPORTS[0]])]
    assert origins(found) == [1, 2, 1]


def test_a_debunk_is_no_copy_of_the_short_rumour_that_it_quotes():
    rumour = "The Oakhaven ferry terminal has reopened to passengers."
    assert origins([page(1, rumour), page(2, f'"{rumour}" That is false.')]) == [1, 2]


@given(
    st.lists(st.tuples(st.integers(0, 4), st.sampled_from([WIRE, *"abc"])), max_size=8),
    st.randoms(),
)
def test_the_grouping_does_not_depend_on_the_order(listed, random):
    def groups(found):
        numbers = origins(found)
        return {
            frozenset(p.search_rank for p, other in zip(found, numbers, strict=True) if other == n)
            for n in numbers
        }

    found = [page(n, text, f"https://s{site}.org/{n}") for n, (site, text) in enumerate(listed)]
    assert groups(random.sample(found, len(found))) == groups(found)
