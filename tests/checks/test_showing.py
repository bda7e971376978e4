import re
from dataclasses import replace
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags
from hypothesis import given
from hypothesis import strategies as st

from tests.checks import stand_ins
from verification.checks.display.page_lists import list_pages, with_names
from verification.checks.display.results import load_result
from verification.checks.display.verdict_text import explanation, headline
from verification.checks.edit import additions
from verification.checks.models import Check
from verification.engine.claims.claim import Attribution, Uncheckable
from verification.engine.evidence.findings import PageLabel, Passage, TrackRecord, Verdict
from verification.engine.retrieval.results import SearchStatus


def test_a_failed_search_is_never_shown_as_no_evidence(browser, checked, provider, work):
    provider.status = SearchStatus.FAILED
    check = checked()
    for url in (check.get_absolute_url(), "/checks/"):
        page = browser.get(url).text
        assert "The search was incomplete" in page
        assert "No page is about" not in page
    provider.status = SearchStatus.OK
    browser.post(f"{check.get_absolute_url()}claims/{check.claims.get().pk}/again/")
    work()
    assert headline(load_result(check).claims[0]) == "Refuted by one source"


def test_the_chance_is_shown_only_beside_a_settled_verdict(browser, checked, provider):
    check = checked()
    chance = load_result(check).claims[0].verdict.p_true
    shown = re.search(r"is true: (\d+)%", browser.get(check.get_absolute_url()).text)
    assert int(shown[1]) == pytest.approx(100 * chance, abs=1)
    provider.hits = provider.hits[:1]
    assert "is true:" not in browser.get(checked().get_absolute_url()).text


def test_the_explanation_gives_the_track_record_or_the_next_step(checked):
    claim = load_result(checked()).claims[0]
    unmeasured = replace(claim.verdict, track_record=None)
    assert "not been measured" in explanation(replace(claim, verdict=unmeasured))[-1]
    measured = replace(claim.verdict, track_record=TrackRecord(45, 50))
    assert "45 times in 50" in explanation(replace(claim, verdict=measured))[-1]
    said = replace(claim.verdict, attribution=Attribution("Ames", "It is closed."))
    assert "whether it was said" in explanation(replace(claim, verdict=said))[0]
    photo = Verdict("not_checkable", 0.5, uncheckable=Uncheckable.MEDIA)
    assert "reverse image search" in explanation(replace(claim, verdict=photo))[0]


@pytest.mark.parametrize(("code", "name"), [("el", "griego"), ("ha", "ha")])
def test_the_language_is_named_in_the_readers_own(browser, checked, code, name):
    check = checked()
    Check.objects.update(language=code)
    page = browser.get(check.get_absolute_url(), headers={"Accept-Language": "es"})
    assert f"· {name}</p>" in page.text.lower()


def test_top_pages_and_quoted_pages_are_unfolded_whatever_their_label(checked, provider):
    provider.hits = tuple(
        stand_ins.hit(f"site{n}", f"{stand_ins.DENIAL} Ask {n}.") for n in range(8)
    )
    claim = load_result(checked()).claims[0]
    pages = [replace(p, ranked=replace(p.ranked, label=PageLabel.NOT_USEFUL)) for p in claim.pages]
    last = pages[-1].stored.search_rank
    origins = [replace(claim.verdict.origins[0], quote_page=last)]
    claim = replace(claim, pages=pages, verdict=replace(claim.verdict, origins=origins))
    assert [listed.place for listed in list_pages(claim).useful] == [1, 2, 3, 4, 5, 8]


@given(st.text("<a&> ب"), st.lists(st.tuples(st.integers(0, 9), st.integers(1, 4))))
def test_marking_names_changes_no_word(text, names):
    spans = tuple((start, start + length) for start, length in names)
    marked = with_names(Passage(0, len(text), text, "useful", 1, names=spans))
    assert unescape(strip_tags(marked)) == text


def test_the_live_fragment_is_sent_only_when_something_changed(browser, checked):
    check = checked()
    live = f"{check.get_absolute_url()}live/"
    assert browser.get(live, {"revision": check.revision}).status_code == 204
    assert browser.get(live, {"revision": 0})["HX-Trigger"] == '{"check-changed": {}}'


def test_queries_do_not_grow_with_pages_or_checks(browser, checked, provider):
    def count(url):
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(url).status_code == 200
        return len(queries)

    few = count(checked().get_absolute_url()), count("/checks/")
    provider.hits = tuple(
        stand_ins.hit(f"site{n}", f"{stand_ins.DENIAL} Ask {n}.") for n in range(20)
    )
    assert (count(checked().get_absolute_url()), count("/checks/")) == few


def test_a_colleague_sees_a_signed_off_check_but_not_its_notes(
    checked, client_of, colleague, journalist, work
):
    check, theirs = checked(), client_of(colleague)
    additions.add_note(
        journalist, check.pk, check.claims.get().pk, "Engineer", stand_ins.CONFIRMATION
    )
    work()
    url = check.get_absolute_url()
    assert theirs.get(url).status_code == 404
    assert stand_ins.CLAIM not in theirs.get("/checks/").text
    Check.objects.update(state="signed_off")
    page = theirs.get(url).text
    assert "confidential or erased" in page
    assert "Engineer" not in page
    assert "I confirm" not in page
    assert theirs.get(f"{url}pages/{check.pages.get(added='note').pk}/").status_code == 404
    assert theirs.post(f"{url}retry/").status_code == 403


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"q": "ΓΕΦΥΡΑ"}, 1),
        ({"q": "verrow closed"}, 1),
        ({"q": "verrow γέφυρα"}, 0),
        ({"language": "el"}, 1),
        ({"verdict": "supported"}, 0),
        ({"until": "2020-01-01"}, 0),
        ({"since": "nonsense", "page": "x"}, 2),
    ],
)
def test_search_and_filters(browser, checked, filters, found):
    checked()
    checked("Η γέφυρα έκλεισε.", language="el")
    assert len(browser.get("/checks/", filters).context["page"]) == found
