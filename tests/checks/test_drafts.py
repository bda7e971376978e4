"""A whole text, from its statements to their results. Every text is invented."""

from datetime import date
from html import unescape

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.checks.stand_ins import CLAIM, CONFIRMATION, DENIAL
from tests.checks.test_erasure import everything_stored
from tests.checks.test_recovery import Killed, die, lapse
from verification.audit.models import TrailEntry
from verification.checks.edit.claims import edit_claims
from verification.checks.edit.corrections import Change, correct_page
from verification.checks.edit.deletion import delete_check
from verification.checks.models import Check, CheckedClaim, Correction
from verification.checks.run import queue
from verification.checks.run.replay import replay
from verification.checks.store import stage_rows

PROSE = "The harbour office published its report on Monday, and the council will debate it. " * 3
TALK = (
    "[00:05] Host: Good evening, and welcome.\n"
    "[01:10] Odile Quarrie: We built 400 homes in Verrow last year. Rents in Verrow fell by 3%.\n"
    "[02:00] Host: Our source, Ida Ames, counted 90 homes."
)
TOWNS = ["Osmere", "Tarnwick", "Marlow", "Fenwick", "Orlen"]
TOLLS = "\n".join(f"The Verrow bridge toll for {t} is {n} euros." for n, t in enumerate(TOWNS, 2))


@pytest.fixture
def api(api_of, journalist, work):
    """`api(check, **body)` chooses the claims, and gives the check once it has run."""

    def api(check, **body):
        client, url = api_of(journalist), f"/api/checks/{check.pk}"
        if body:
            reply = client.post(f"{url}/claims", body, "application/json")
            if reply.status_code != 202:
                return reply.status_code
            work()
        return client.get(url).json()

    return api


def test_statements_come_with_their_places_speakers_and_wordings(checked, api):
    article = api(checked(TALK, made_on=date(2025, 3, 1)))["article"]
    homes, _rents, source = article["statements"]
    assert all(article["text"][s["start"] : s["end"]] == s["text"] for s in article["statements"])
    assert (homes["speaker"], homes["time"]) == ("Odile Quarrie", 70)
    assert homes["wording"] == "Odile Quarrie built 400 homes in Verrow in 2024."
    assert source["confidential"]


def test_statements_and_any_words_can_be_chosen(checked, api, provider):
    check = checked(TALK)
    start = check.input.index("Rents")
    own = {"text": "Verrow rents fell.", "start": start, "end": start + 20}
    first, second, third = api(check, statements=[0], claims=[own, "Goats fly."])["claims"]
    assert (first["speaker"], second["start"], third["start"]) == ("Odile Quarrie", start, None)
    assert not any("Ames" in query for query in provider.asked)
    assert api(check, statements=[3]) == api(check, claims=[{**own, "end": 9999}]) == 422


def test_fifty_claims_are_taken_and_no_more(checked, api, api_of, journalist):
    check, claims = checked(TALK), [f"Verrow has {n} goats." for n in range(51)]
    assert api(check, claims=claims) == 422
    url, body = f"/api/checks/{check.pk}/claims", {"claims": claims[:50]}
    assert len(api_of(journalist).post(url, body, "application/json").json()["claims"]) == 50


@pytest.mark.parametrize(
    ("says", "finding"),
    [(CONFIRMATION, "says_it"), (DENIAL, "says_otherwise"), ("Sow beans.", "not_found")],
)
def test_a_link_is_fetched_only_after_confirmation_and_is_held_to_its_sentence(
    checked, api, browser, web, provider, monkeypatch, says, finding
):
    fetched, provider.hits = [], ()
    monkeypatch.setattr(web, "before_reply", fetched.append)
    url = web.add("Notice", says, PROSE, indexed=False)
    check = checked(f"Mayor to resign\nThe Verrow bridge [is closed]({url}).\nTolls rose 4%.")
    assert fetched == []
    (claim,) = api(check, claims=[CLAIM])["claims"]
    assert [(link["url"], link["finding"]) for link in claim["links"]] == [(url, finding)]
    assert f'data-finding="{finding}"' in browser.get(check.get_absolute_url()).text
    assert "let their links be fetched" in browser.get(f"/trail/checks/{check.pk}/").text
    assert replay(check).differences == []


def test_a_link_that_is_refused_stays_refused_and_a_dead_one_is_told(checked, api, web):
    check = checked(f"Mayor to resign\nThe Verrow bridge [is closed]({web.searxng_url}/gone).")
    assert api(check, claims=[CLAIM], links=False)["claims"][0]["links"] == []
    assert api(check, claims=[CLAIM, "Goats fly."])["claims"][0]["links"] == []
    assert api(check, links=True)["claims"][0]["links"][0]["finding"] == "unread"


def test_a_text_that_needs_no_confirmation_fetches_no_link_unasked_and_says_so(
    checked, api, web, browser
):
    text = f"Tolls\nThe Verrow bridge toll [rose 4%]({web.searxng_url}/gone) in May 2020."
    check = checked(text, providers=["library"])
    assert api(check)["claims"][0]["links"] == []
    assert "links have not been read: 1" in browser.get(check.get_absolute_url()).text
    api(check, links=False)
    assert "links have not been read" not in browser.get(check.get_absolute_url()).text


def test_the_table_and_the_ratings_say_which_half_of_reported_speech_is_checked(
    checked, api, browser
):
    check = checked(TALK)
    api(check, claims=[f"Odile Quarrie said that {CLAIM}", "Goats fly."])
    assert "switch-row-0" in browser.get(check.get_absolute_url()).text
    assert browser.get(f"/review/{check.pk}/write-up/").text.count("whether it was said, not") == 1


def test_claims_share_searches_and_their_order_changes_nothing(checked, api, provider):
    def results(claims):
        check, provider.asked[:] = checked(TOLLS), []
        found = api(check, claims=claims)["claims"]
        assert len(provider.asked) == len(TOWNS) + 2
        return {c["text"]: (c["verdict"], c["searches"], len(c["pages"])) for c in found}

    assert results(TOLLS.splitlines()) == results(TOLLS.splitlines()[::-1])


def test_a_text_killed_with_several_claims_under_way_resumes(checked, api, work, monkeypatch):
    check = checked(TOLLS)
    before = TrailEntry.objects.latest("pk").pk
    with monkeypatch.context() as patch:
        stores = iter([stage_rows.store_decided] * 2 + [die])
        patch.setattr(stage_rows, "store_decided", lambda *stage: next(stores)(*stage))
        with pytest.raises(Killed):
            api(check, claims=TOLLS.splitlines())
    assert check.claims.filter(stage=CheckedClaim.Stage.DECIDED).count() == 2
    lapse()
    work()
    assert all(claim["verdict"] for claim in api(check)["claims"])
    entries = TrailEntry.objects.filter(pk__gt=before)
    for action in ("claim.searched", "claim.ranked", "claim.decided"):
        assert entries.filter(action=action).count() == len(TOWNS)


def test_no_claim_is_searched_for_after_a_cancel(checked, api, provider, journalist, monkeypatch):
    check, store = checked(TOLLS), stage_rows.store_searched

    def cancelled_meanwhile(lease, claim, stage):
        if claim.position == 1:
            queue.cancel(journalist, check.pk)
        store(lease, claim, stage)

    monkeypatch.setattr(stage_rows, "store_searched", cancelled_meanwhile)
    api(check, claims=TOLLS.splitlines())
    assert provider.wordings == TOLLS.splitlines()[:2]


def test_an_edit_sends_out_no_claim_that_a_cancel_held_back(
    checked, api, provider, journalist, work, browser
):
    check, [first, *others] = checked(TOLLS), TOLLS.splitlines()
    api(check, claims=[first])
    edit_claims(journalist, check.pk, [first, *others], "en", ["library", "searxng"])
    queue.cancel(journalist, check.pk)
    page = check.claims.get(text=first).pages.get(search_rank=2)
    correct_page(journalist, check.pk, page.pk, [Change(Correction.Kind.EXCLUDED, "", "yes")])
    work()
    assert (api(check)["status"], provider.wordings) == ("failed", [first])
    shown = browser.get(check.get_absolute_url()).text
    assert "Not yet recomputed" in shown
    assert "Try again" in shown
    assert f"No verdict yet: {len(others)}" in shown
    held_back = {"claim": check.claims.get(text=others[0]).lineage}
    pane = LexborHTMLParser(browser.get(check.get_absolute_url(), held_back).text)
    assert "No verdict yet" in pane.css_first("#evidence").text()

    queue.retry(journalist, check.pk)
    work()
    assert (api(check)["status"], provider.wordings) == ("done", [first, *others])
    assert check.claims.get(text=first).weighed_to


def test_another_statement_is_another_claim_however_alike(checked, api):
    check = checked(TOLLS)
    start, lineages = len(TOLLS.splitlines()[0]) + 1, []
    reworded = {"text": "Tarnwick pays.", "start": start, "end": start + 30}
    for body in ({"statements": [0]}, {"statements": [1]}, {"claims": [reworded]}):
        api(check, **body)
        lineages.append(check.claims.get().lineage)
    assert lineages[0] != lineages[1] == lineages[2]


def test_the_form_keeps_a_choice_that_somebody_elses_has_overtaken(checked, api, browser):
    check = checked(TOLLS)
    api(check, statements=[0])
    form = {"claims": "Mine.", "places": "0-9", "language": "en", "providers": ["library"]}
    url = f"{check.get_absolute_url()}statements/"
    reply = browser.post(url, form | {"seen": "Older."})
    assert (reply.status_code, "Mine." in reply.text) == (409, True)
    assert browser.post(url, form | {"seen": check.claims.get().text}).status_code == 302
    assert check.claims.get().span == (0, 9)


def test_markup_in_a_text_stays_text(checked, api, browser):
    check = checked("Tolls\nThe toll <script>alert(1)</script> rose 4% in Verrow in 2020.")
    for body in ({}, {"statements": [0]}):
        api(check, **body)
        page = browser.get(check.get_absolute_url()).text
        assert "<script>alert" not in page
        assert "<script>alert" in unescape(page)


def test_a_colleague_gets_the_claims_without_the_text_or_its_speakers(
    checked, api, colleague, client_of, api_of
):
    check = checked(TALK)
    api(check, statements=[1])
    Check.objects.update(state="signed_off", title="Rents")
    page = client_of(colleague).get(check.get_absolute_url()).text
    result = api_of(colleague).get(f"/api/checks/{check.pk}").text
    for shown in (page, result):
        assert "Rents in Verrow fell" in shown
        assert not any(secret in shown for secret in ("Quarrie", "Ames", "400 homes"))


@pytest.mark.parametrize("how", ["erased", "deleted"])
def test_no_speaker_outlives_the_text(
    checked, api, erase, journalist, browser, django_capture_on_commit_callbacks, how
):
    check = checked(TALK)
    api(check, statements=[0, 1])
    if how == "erased":
        erase(check.pages.articles().get())
        assert browser.get(check.get_absolute_url()).status_code == 200
    else:
        with django_capture_on_commit_callbacks(execute=True):
            delete_check(journalist, check.pk)
    assert "quarrie" not in everything_stored()
