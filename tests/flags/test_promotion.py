import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.flags.deceptions import PAID, with_paid_paragraph
from tests.flags.invented import TEXTS
from verification.engine.flags.assess import assess
from verification.engine.flags.flag import Cue, FlagState, Pointer, Reason
from verification.engine.flags.promotion.markers import find_markers, with_markers
from verification.engine.flags.promotion.sentences import in_context
from verification.engine.retrieval.results import Article, Link

REPORT = TEXTS["report"]["en"]


def promotion(tools, text, language="en", **fields):
    return assess(Article(text, **fields), language, tools)[0]


@pytest.mark.parametrize("language", TEXTS["sales"])
def test_sales_copy_is_raised_and_a_report_on_the_product_is_not(tools, language):
    flag = promotion(tools, TEXTS["sales"][language], language)
    assert flag.state is FlagState.RAISED
    assert flag.false_alarms.share <= 0.05
    assert [pointer.cue for pointer in flag.pointers] == [Cue.SENTENCE] * 3
    assert promotion(tools, TEXTS["report"][language], language).state is FlagState.CLEAR


def test_a_puffed_up_profile_is_raised_and_an_opinion_is_not(tools):
    assert promotion(tools, TEXTS["profile"]["en"]).state is FlagState.RAISED
    assert promotion(tools, TEXTS["opinion"]["en"]).state is FlagState.CLEAR


@pytest.mark.parametrize("language", PAID)
def test_one_paid_paragraph_in_a_report_is_pointed_at(tools, language):
    flag = promotion(tools, with_paid_paragraph(language), language)
    assert flag.state is FlagState.RAISED
    assert flag.pointers == (Pointer(Cue.PAID_PASSAGE, PAID[language]),)


@given(st.lists(st.floats(-15, 15), min_size=1, max_size=30), st.floats(0, 10))
def test_a_sentence_stands_out_less_in_a_text_that_praises_throughout(others, praise):
    plain, praising = (np.array([20, -15, *np.add(others, more)]) for more in (0, praise))
    assert in_context(praising)[0] <= in_context(plain)[0] + 20 * 1e-9


def test_the_pointers_quote_the_selling_sentences(tools):
    flag = promotion(tools, f"{TEXTS['sales']['en']}\nThe firm closed two factories last year.")
    assert flag.pointers
    assert all(pointer.text in TEXTS["sales"]["en"] for pointer in flag.pointers)


@pytest.mark.parametrize(
    ("text", "language", "reason"),
    [("Buy now!", "en", Reason.TOO_SHORT), (REPORT, "fi", Reason.LANGUAGE_NOT_VALIDATED)],
)
def test_what_cannot_be_assessed_says_why(tools, text, language, reason):
    flag = promotion(tools, text, language)
    assert (flag.state, flag.reason, flag.score) == (FlagState.NOT_ASSESSED, reason, None)


def test_a_page_that_calls_itself_sponsored_is_raised_whatever_its_tone(tools):
    flag = promotion(tools, REPORT, labels=("Share", "Sponsored content"))
    assert flag.state is FlagState.RAISED
    assert flag.pointers == (Pointer(Cue.SPONSORED_LABEL, "Sponsored content"),)


@pytest.mark.parametrize(
    ("opening", "cue"),
    [
        ("SPONSORED CONTENT", Cue.SPONSORED_LABEL),
        ("Advertorial: a better night", Cue.SPONSORED_LABEL),
        ("This article is sponsored by Verrow.", Cue.SPONSORED_LABEL),
        ("Contenido patrocinado", Cue.SPONSORED_LABEL),
        ("مادة إعلانية", Cue.SPONSORED_LABEL),
        ("ΔΕΛΤΙΟ ΤΥΠΟΥ", Cue.PRESS_RELEASE),
        ("پریس ریلیز", Cue.PRESS_RELEASE),
        ("VERROW, May 2 /PRNewswire/ -- A new mattress.", Cue.PRESS_RELEASE),
        ("Advertisement", None),
        ("Sponsored content is on the rise, a study finds", None),
        ("The bill was sponsored by two senators.", None),
        ("The firm said so in a press release.", None),
    ],
)
def test_markers_are_told_from_mentions(opening, cue):
    found = find_markers(Article(f"{opening}\n{REPORT}"))
    assert [marker.cue for marker in found] == ([cue] if cue else [])


def test_paid_links_are_shown_and_add_to_the_score(tools):
    links = (
        Link("https://shop.example/bed", "nofollow sponsored"),
        Link("https://shop.example/?aff_id=7"),
        Link("https://news.example/?tag=beds"),
    )
    flag = promotion(tools, REPORT, links=links)
    assert [p.cue for p in flag.pointers[:2]] == [Cue.SPONSORED_LINK, Cue.AFFILIATE_LINK]
    assert links[2].url not in [pointer.text for pointer in flag.pointers]
    assert flag.score > promotion(tools, REPORT).score


@given(st.floats(0, 1), st.lists(st.sampled_from([Cue.SPONSORED_LINK, Cue.PRESS_RELEASE])))
def test_markers_never_lower_a_score(score, cues):
    assert score - 1e-9 <= with_markers(score, [Pointer(cue) for cue in cues]) <= 1 + 1e-9
