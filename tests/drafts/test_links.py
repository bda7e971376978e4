from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.drafts.invented import read
from verification.engine.drafts.pasted import pasted_article
from verification.engine.drafts.searches import topic_queries
from verification.engine.retrieval.extraction import extract

FILLER = "The harbour office published its report, and the council will debate it soon. " * 4
CLAIMS = [
    "The Verrow bridge cost 40 million euros.",
    "The Verrow bridge opened in 2019.",
    "Tolls on the bridge rose by 5%.",
    "The ferry was sold in 2020.",
]


def links_of(text, tools):
    draft = read(text, tools).draft
    return [draft.links((one.start, one.end)) for one in draft.outline.statements]


def test_markdown_and_bare_links_belong_to_their_sentences(tools):
    text = (
        "Rents [rose  4%](https://a.example/x_(y)) in Verrow. Wages fell 2% in Verrow.\n\n"
        "Tolls rose 9% in Verrow. https://b.example/t\nFares rose 3% (https://c.example/f)."
    )
    expected = [["https://a.example/x_(y)"], [], ["https://b.example/t"], ["https://c.example/f"]]
    assert links_of(text, tools) == expected
    assert pasted_article(text).text.startswith("Rents rose 4% in Verrow.")


def test_a_pages_links_stay_with_their_words():
    page = (
        f"<article><p>{FILLER}</p><p>The\u200b report is old.  The <a href='/r'>report <b>says</b>"
        f"</a> so, and <a href='/r'>again</a>.</p><p>{FILLER}x</p></article>"
    )
    article = extract(page.encode(), "text/html", "https://a.example/", date(2025, 1, 1))
    (link,) = article.links
    assert [article.text[start:end] for start, end in link.spans] == ["report", "says", "again"]
    assert article.text[: link.spans[0][0]].endswith("old. The ")


words = st.text("ab é\u200b\u0301\n\t😀.", max_size=12)


@given(st.lists(st.tuples(words, st.text("xyz", min_size=1, max_size=4)), max_size=5))
def test_a_link_keeps_its_words_however_untidy_the_text_around_it(pieces):
    text = "".join(f"{before}[{linked}](https://a.example/) " for before, linked in pieces)
    article = pasted_article(text)
    shown = [article.text[start:end] for link in article.links for start, end in link.spans]
    assert shown == [linked for _, linked in pieces]


@given(st.permutations(CLAIMS))
def test_the_shared_searches_do_not_depend_on_the_order_of_the_claims(claims):
    queries = [query.text for query in topic_queries(claims, "en")]
    assert queries == ["bridge Verrow", "bridge Verrow fact check false"]


@pytest.mark.parametrize(
    ("language", "claim", "close", "is_dropped"),
    [
        ("en", CLAIMS[0], ", [the audit office found](https://a.example/x)", True),
        ("en", CLAIMS[0], ", according to [the town's accounts](https://a.example/x)", True),
        ("en", CLAIMS[0], ", the audit office found", False),
        ("en", CLAIMS[0], ", [the mayor said](https://a.example/x)", False),
        ("en", CLAIMS[0], ", and [no fraud was found](https://a.example/x)", False),
        ("es", "El puente costó 40 millones.", ", según [un informe](https://a.example/x)", True),
        ("ar", "بلغت كلفة الجسر 40 مليون دينار.", "، بحسب [تقرير](https://a.example/x)", True),
    ],
)
def test_a_linked_credit_is_no_part_of_the_claim(tools, language, claim, close, is_dropped):
    (wording,) = read(f"{claim[:-1]}{close}.", tools, language).wordings
    assert (wording == claim) == is_dropped
