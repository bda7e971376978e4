from datetime import date

from tests.checks.stand_ins import ADVERT, CLAIM, CONFIRMATION
from verification.checks.display.results import load_result
from verification.checks.edit import additions, claims
from verification.checks.edit.claims import set_speaker

DRAFT = f"Mayor to resign\n{CLAIM}\nThe ferry costs four crowns.\n{ADVERT}"
PROSE = "The harbour office published its report on Monday, and the council will debate it. " * 3


def test_nothing_of_a_draft_leaves_before_it_is_confirmed(browser, checked, provider, work):
    check = checked(DRAFT)
    assert "Confirm the claims" in browser.get(check.get_absolute_url()).text
    query = f"{check.get_absolute_url()}claims/{check.claims.first().pk}/query/"
    browser.post(query, {"query": "mayor"})
    work()
    assert provider.asked == []

    form = {"claims": "The ferry is free.", "language": "en", "providers": ["searxng"]}
    form["seen"] = "\r\n".join(claim.text for claim in check.claims.all())
    assert browser.post(f"{check.get_absolute_url()}claims/", form).status_code == 200
    work()
    assert provider.wordings == ["The ferry is free."]
    assert "Confirm the claims" not in browser.get(check.get_absolute_url()).text


def test_a_draft_for_the_library_alone_needs_no_confirmation(checked):
    assert not checked(DRAFT, providers=["library"]).needs_confirmation


def test_a_raised_flag_on_the_article_marks_the_check(checked):
    assert checked(DRAFT).article_flagged


def test_a_url_is_read_and_its_claims_are_checked(checked, provider, web):
    url = web.add("Bridge report", CLAIM, "The ferry costs four crowns.", PROSE, author="Ida Ames")
    result = load_result(checked(url))
    assert (result.article.stored.author, result.check.title) == ("Ida Ames", "Bridge report")
    assert result.article.stored.raw_snapshot
    assert provider.wordings == [claim.stored.text for claim in result.claims] != []


def test_authorship_runs_again_on_pasted_urls(browser, checked, web, work):
    check = checked(DRAFT)
    assert check.flags.get(kind="authorship").flag.reason == "no_byline"
    page = f"{check.get_absolute_url()}pages/{check.pages.articles().get().pk}/pieces/"
    browser.post(page, {"urls": f"{web.add('Earlier', PROSE, PROSE[4:])}\nhttp://127.0.0.1:1/x"})
    work()
    assert check.flags.get(kind="authorship").flag.reason == "too_short"
    assert "could not be reached" in browser.get(check.get_absolute_url()).text


def test_rewording_keeps_added_evidence_and_changing_back_costs_nothing(
    checked, journalist, provider, work
):
    check = checked()
    first = check.claims.get()
    additions.add_note(journalist, check.pk, first.pk, "The engineer", CONFIRMATION)
    for text in ("The Verrow bridge is shut.", CLAIM):
        claims.edit_claims(journalist, check.pk, [text], "en", check.providers)
        work()
        assert check.claims.get().verdict == "conflicting"
        assert check.pages.current().filter(added="note").count() == 1
    assert check.claims.get() == first
    assert provider.wordings == [CLAIM, "The Verrow bridge is shut."]


def test_one_click_switches_what_is_checked_and_back(browser, checked, work):
    check = checked()
    for focus in ("content", "quote"):
        browser.post(f"{check.get_absolute_url()}claims/{check.claims.get().pk}/switch/")
        work()
        assert (check.claims.get().focus, check.claims.get().verdict) == (focus, "refuted")


def test_claims_changed_by_someone_else_are_not_overwritten_unseen(browser, checked, editor):
    check = checked()
    claims.edit_claims(editor, check.pk, ["Theirs."], "en", check.providers)
    form = {"claims": "Mine.", "language": "en", "providers": ["library"], "seen": CLAIM}
    reply = browser.post(f"{check.get_absolute_url()}claims/", form)
    assert reply.status_code == 409
    assert "Mine." in reply.text
    assert 'name="seen" value="Theirs."' in reply.text
    assert check.claims.get().text == "Theirs."


def test_last_year_follows_a_corrected_date(checked, journalist):
    check = checked("Homes\nVerrow built 3,000 homes last year.", providers=["library"])
    set_speaker(journalist, check.pk, {"made_on": date(2016, 3, 14)}, {"made_on": None})
    assert check.claims.get().text == "Verrow built 3,000 homes in 2015."
