"""What people decided about the evidence outlasts a new search, provider, speaker or wording."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.checks import stand_ins
from tests.checks.test_corrections import SPAN, add, claim_of, fields_of, open_form
from verification.checks.edit import claims
from verification.checks.run import queue
from verification.checks.run.replay import replay
from verification.engine.evidence.desk_input import SourceRating
from verification.engine.retrieval.results import SearchStatus
from verification.engine.retrieval.sections import sections_of

BOTH = ["library", "searxng"]
REWORDED = "The bridge at Verrow is closed to traffic."
RESTARTS = {
    "again": lambda user, check: claims.search_again(user, check.pk, check.claims.get().pk),
    "provider": lambda user, check: reword(user, check, stand_ins.CLAIM, ["library"]),
    "wording": lambda user, check: reword(user, check, REWORDED),
    "first wording": lambda user, check: reword(user, check, stand_ins.CLAIM),
    "speaker": lambda user, check: claims.set_speaker(
        user, check.pk, {"claimant": f"Mayor {check.claims.get().pk}"}, {"claimant": check.claimant}
    ),
}
each_restart = pytest.mark.parametrize("restart", RESTARTS.values(), ids=RESTARTS)


def reword(user, check, text, providers=BOTH):
    claims.edit_claims(user, check.pk, [text], "en", providers)


def correct(client, check, change, **page):
    row = check.claims.get().pages.get(**page or {"url__contains": "courier"})
    url = f"{check.get_absolute_url()}pages/{row.pk}/correct/"
    assert client.post(url, fields_of(client.get(url)) | change).status_code == 200


@pytest.fixture
def verdict_of(work):
    def verdict_of(check):
        work()
        check.refresh_from_db()
        return check.verdict

    return verdict_of


@each_restart
def test_an_excluded_note_stays_excluded(browser, checked, journalist, verdict_of, restart):
    check = checked()
    add(browser, check, "note", title="A neighbour", text=stand_ins.CONFIRMATION)
    correct(browser, check, {"excluded": "on"}, added="note")
    before = verdict_of(check)
    restart(journalist, check)
    assert before == "refuted"
    assert verdict_of(check) in ("refuted", "insufficient")
    [note] = [page for page in claim_of(check).pages if page.stored.added]
    assert note.is_set_aside
    assert note.stored.confidential


@each_restart
def test_a_corrected_page_stays_corrected(browser, checked, journalist, verdict_of, restart):
    check = checked()
    correct(browser, check, {f"stance-{SPAN}": "supports", "date": "2020-02-03"})
    restart(journalist, check)
    assert verdict_of(check) == "supported"
    assert claim_of(check).quotes[0].page.stored.published == date(2020, 2, 3)
    assert replay(check).differences == []


def test_a_stance_finds_its_words_on_a_page_that_has_changed(
    browser, checked, journalist, provider, work
):
    check = checked()
    correct(browser, check, {f"stance-{SPAN}": "supports"})
    provider.hits = (stand_ins.hit("courier", f"Updated.\n{stand_ins.DENIAL}"),)
    reword(journalist, check, REWORDED)
    work()
    [stance] = claim_of(check).corrections
    assert (stance.search_rank, stance.start) == (1, len("Updated.\n"))
    assert "made for an earlier wording" in browser.get(check.get_absolute_url()).text


@pytest.mark.parametrize(
    "text",
    [
        "The Verrow bridge is not closed.",
        "The Verrow bridge is open.",
        "The Tarn bridge is closed.",
    ],
)
def test_a_stance_lapses_aloud_when_the_claim_says_something_else(
    browser, checked, journalist, verdict_of, text
):
    check = checked()
    correct(browser, check, {f"stance-{SPAN}": "supports"})
    reword(journalist, check, text)
    assert verdict_of(check) == checked(text).verdict
    assert not claim_of(check).decided_by_person
    assert "no longer count" in browser.get(check.get_absolute_url()).text
    reword(journalist, check, REWORDED)
    assert verdict_of(check) == "supported"


def test_an_added_url_keeps_its_sites_rating(browser, checked, journalist, web, work, monkeypatch):
    def poor(addresses):
        sites = (sections_of(address)[-1] for address in addresses)
        return dict.fromkeys(sites, SourceRating(quality=0.1))

    for module in ("run.verdicts", "edit.carrying"):
        monkeypatch.setattr(f"verification.checks.{module}.rate", poor)
    check, text = checked(), "We confirm that the bridge is closed until the end of May. " * 6
    add(browser, check, "url", url=web.add("Notice", text, text[3:]))
    work()
    before = check.claims.get().retrieval.ratings
    RESTARTS["again"](journalist, check)
    work()
    assert before
    assert check.claims.get().retrieval.ratings == before


def test_a_query_follows_the_claim_but_to_no_new_provider(
    browser, checked, journalist, provider, work
):
    check = checked(providers=["library"])
    add(browser, check, "query", query="my source’s name")
    reword(journalist, check, REWORDED, ["library"])
    work()
    assert [c.value for c in claim_of(check).corrections] == ["my source’s name"]
    reword(journalist, check, REWORDED)
    work()
    assert provider.wordings == [REWORDED]
    assert not any("source" in query for query in provider.asked)


@settings(max_examples=8)
@given(st.lists(st.tuples(st.sampled_from(sorted(RESTARTS)), st.booleans()), max_size=4))
def test_the_latest_decision_holds_after_any_restarts(
    browser, checked, journalist, verdict_of, steps
):
    check, excluded = checked(), True
    correct(browser, check, {"excluded": "on"})
    for name, changes_mind in steps:
        RESTARTS[name](journalist, check)
        assert verdict_of(check) == ("insufficient" if excluded else "refuted")
        if changes_mind:
            excluded = not excluded
            correct(browser, check, {"excluded": "on" if excluded else ""})


def test_the_speaker_and_date_can_be_edited(browser, checked, client_of, editor, work):
    check = checked()
    url = f"{check.get_absolute_url()}speaker/"
    fields = fields_of(browser.get(url))
    client_of(editor).post(url, fields | {"claimant": "The mayor"})
    assert browser.post(url, fields | {"made_on": "2025-03-01"}).status_code == 200
    clash = browser.post(url, fields | {"claimant": "The clerk"})
    assert clash.status_code == 409
    assert browser.post(url, fields_of(clash)).status_code == 200
    work()
    check.refresh_from_db()
    assert (check.claimant, check.made_on) == ("The clerk", date(2025, 3, 1))
    assert claim_of(check).has_later
    assert check.title in browser.get("/checks/?q=clerk").text


@pytest.mark.parametrize(
    ("said_on", "verdict"), [("", "supported"), ("2025-04-01", "insufficient")]
)
def test_a_note_is_later_only_by_its_own_date(browser, checked, verdict_of, said_on, verdict):
    check = checked(made_on=date(2025, 3, 1))
    add(browser, check, "note", title="The engineer", text=stand_ins.CONFIRMATION, said_on=said_on)
    add(browser, check, "later", exclude="yes")
    assert verdict_of(check) == verdict


@pytest.mark.parametrize(("status", "shown"), [("failed", "badge bad"), ("ok", "Results: 3")])
def test_a_query_says_what_became_of_it(browser, checked, provider, work, status, shown):
    check = checked()
    provider.status = SearchStatus(status)
    assert "Saved" not in add(browser, check, "query", query="council minutes").text
    work()
    page = browser.get(check.get_absolute_url()).text
    assert shown in page.split('id="requests-')[1].split("</ul>")[0]
    repeat = add(browser, check, "query", query="council minutes")
    assert ("has been run" in repeat.text) == (status == "ok")
    work()
    assert provider.asked.count("council minutes") == (1 if status == "ok" else 2)


def test_an_upload_that_cannot_be_read_says_so(browser, checked, work):
    check, scan = checked(), SimpleUploadedFile("scan.pdf", b"%PDF-1.4 torn", "application/pdf")
    assert "Saved" not in add(browser, check, "file", file=scan).text
    work()
    assert "Not read" in browser.get(check.get_absolute_url()).text


def test_a_cancelled_recomputation_leaves_the_check_finished(
    browser, checked, journalist, verdict_of
):
    check = checked()
    url, fields = open_form(browser, check)
    browser.post(url, fields | {"excluded": "on"})
    queue.cancel(journalist, check.pk)
    assert (verdict_of(check), check.status) == ("refuted", "done")
    listed = browser.get("/checks/").text
    assert "Not yet recomputed" in listed
    assert "Cancelled" not in listed
    queue.retry(journalist, check.pk)
    assert verdict_of(check) == "insufficient"
