"""How passages, and what surrounds a verdict, are shown. All pages are invented."""

from html import unescape
from types import SimpleNamespace

from django.utils.html import strip_tags
from hypothesis import given
from hypothesis import strategies as st

from tests.checks.stand_ins import hit
from tests.checks.test_articles import DRAFT
from tests.checks.test_erasure import LIBEL, WEATHER
from verification.checks.display.page_lists import Listed
from verification.checks.display.passage_text import in_context, quoted
from verification.checks.display.results import PageResult, QuotedOrigin
from verification.checks.edit.claims import edit_claims
from verification.engine.evidence.findings import Passage
from verification.engine.retrieval.results import Article

TABLE = "Crime in Verrow\nOffence | 2023 | 2024\nRobberies | 12 | 15\nBurglaries | 486 | 412"


def line(number, **judgement):
    text = TABLE.splitlines()[number]
    start = TABLE.index(text)
    return Passage(start, start + len(text), text, "useful", 1, **judgement)


def test_a_quoted_table_keeps_its_rows_and_marks_only_real_omissions():
    quote = QuotedOrigin(None, PageResult(None, Article(TABLE)), line(3), (), (line(0), line(1)))
    assert quoted(quote) == "Crime in Verrow\nOffence | 2023 | 2024 …\nBurglaries | 486 | 412"


def test_passages_that_were_read_together_are_shown_together():
    together = [line(n, stance="refutes", confidence=0.9) for n in (3, 1)]
    other = line(2, stance="supports", confidence=0.9)
    page = PageResult(None, ranked=SimpleNamespace(passages=(*together, other)))
    assert Listed(page, 1, 0, None, False).passage_groups == [together, [other]]


@given(st.sets(st.integers(0, 3), min_size=1))
def test_context_repeats_no_word_of_the_page(lines):
    shown = in_context([*map(line, lines)], PageResult(None, Article(TABLE)))
    assert unescape(strip_tags(shown)) == TABLE
    assert shown.count("<mark") == len(lines)


def test_a_rewording_shows_at_once_and_is_not_called_the_desks(browser, checked, journalist):
    check = checked()
    live = f"{check.get_absolute_url()}live/"
    assert "Release it" not in browser.get(live).text
    edit_claims(journalist, check.pk, ["The ferry was sold."], "en", check.providers)
    shown = browser.get(live).text
    assert "Release it" in shown
    assert "has been reworded" in shown
    assert "was taken from this text" not in shown


def test_markdown_gives_each_part_and_the_working(browser, checked, provider, reliable):
    provider.hits = (reliable("police", TABLE),)
    check = checked("Verrow had 486 burglaries in 2024 and Verrow had 15 robberies in 2024.")
    markdown = browser.get(f"/review/{check.pk}/export/markdown/").getvalue().decode()
    assert "- Refuted: Verrow had 486 burglaries in 2024." in markdown
    assert "Row Burglaries, column 2024: 412." in markdown


def test_the_trail_says_that_a_waiting_draft_was_only_put_to_the_library(browser, checked):
    trail = strip_tags(browser.get(f"/trail/checks/{checked(DRAFT).pk}/").text)
    assert "Asked: Library." in trail
    assert "SearXNG" not in trail


def test_a_near_copy_that_two_checks_read_is_one_choice(checked, provider, client_of, admin):
    provider.hits = (hit("a", LIBEL), hit("b", f"{LIBEL} {WEATHER}"))
    checked()
    check = checked()
    page = check.pages.get(title="Report by a")
    shown = client_of(admin).get(f"{check.get_absolute_url()}pages/{page.pk}/erase/").text
    assert shown.count('name="also"') == 1
    assert shown.count("Report by b") == 2
