from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from selectolax.lexbor import LexborHTMLParser

from tests.checks import stand_ins
from verification.checks.display.results import load_result
from verification.checks.edit.versions import new_version
from verification.checks.models import Check
from verification.checks.run.replay import replay
from verification.engine.retrieval.results import Hit

SPAN = f"0-{len(stand_ins.DENIAL)}"


def open_form(client, check, rank=2):
    """The page's form as a browser would send it untouched, and where it goes."""
    url = f"{check.get_absolute_url()}pages/{check.pages.get(search_rank=rank).pk}/correct/"
    return url, fields_of(client.get(url))


def fields_of(response):
    html = LexborHTMLParser(response.text)
    inputs = html.css("input:not([type=checkbox]), input[checked]")
    fields = {node.attrs["name"]: node.attrs.get("value", "") or "" for node in inputs}
    fields |= {node.attrs["name"]: "on" for node in html.css("input[checked]")}
    return fields | {n.parent.attrs["name"]: n.attrs["value"] for n in html.css("[selected]")}


def claim_of(check):
    return load_result(check).claims[0]


def add(client, check, what, **fields):
    return client.post(f"{check.get_absolute_url()}claims/{check.claims.get().pk}/{what}/", fields)


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ({f"stance-{SPAN}": "supports"}, "supported"),
        ({"excluded": "on"}, "insufficient"),
        ({"page_label": "useful"}, "refuted"),
        ({"byline": "Ida Ames", "date": "2020-02-03"}, "refuted"),
    ],
)
def test_a_correction_recomputes_and_the_first_answer_stays(
    browser, checked, work, change, verdict
):
    check = checked()
    url, fields = open_form(browser, check)
    assert browser.post(url, fields | change).status_code == 200
    assert claim_of(check).is_stale
    work()
    claim = claim_of(check)
    assert sorted(c.value for c in claim.corrections) == sorted(
        "yes" if value == "on" else value for value in change.values()
    )
    assert (claim.verdict.label, claim.first_verdict.label) == (verdict, "refuted")
    assert Check.objects.get().verdict == verdict
    assert "The first answer was: Refuted" in browser.get(check.get_absolute_url()).text
    assert replay(check).differences == []


def test_an_untouched_form_changes_nothing(browser, checked):
    check = checked()
    browser.post(*open_form(browser, check))
    assert not claim_of(check).corrections
    assert Check.objects.get().status == "done"


def test_two_people_editing_one_page_lose_nothing(browser, checked, client_of, editor):
    check = checked()
    url, fields = open_form(browser, check)
    client_of(editor).post(url, fields | {"page_label": "useful", "byline": "Ida Ames"})
    assert browser.post(url, fields | {"date": "2020-02-03"}).status_code == 200

    clash = browser.post(url, fields | {"page_label": "not_useful"})
    assert clash.status_code == 409
    assert "It is now “Useful”" in clash.text
    assert browser.post(url, fields_of(clash)).status_code == 200
    values = [correction.value for correction in claim_of(check).corrections]
    assert values == ["useful", "Ida Ames", "2020-02-03", "not_useful"]


def test_a_missed_passage_must_be_the_pages_own_words(browser, checked):
    check = checked()
    url, fields = open_form(browser, check, rank=1)
    assert browser.post(url, fields | {"quote": "Sow peas"}).status_code == 422
    browser.post(url, fields | {"quote": "“beans  in March”", "quote_stance": "supports"})
    assert [(c.start, c.end, c.value) for c in claim_of(check).corrections] == [
        (4, 18, "useful"),
        (4, 18, "supports"),
    ]


def test_later_evidence_can_be_left_out_and_let_back(browser, checked, work):
    check = checked(made_on=date(2025, 3, 1))
    for exclude, verdict in (("yes", "insufficient"), ("", "refuted")):
        add(browser, check, "later", exclude=exclude)
        work()
        assert claim_of(check).verdict.label == verdict


def test_another_query_adds_only_new_pages(browser, checked, provider, reliable, work):
    check = checked()
    provider.hits += (reliable("council", stand_ins.CONFIRMATION),)
    add(browser, check, "query", query="council minutes")
    work()
    claim = claim_of(check)
    assert provider.asked[-1] == "council minutes"
    assert (len(claim.pages), claim.verdict.label) == (4, "conflicting")


def test_added_urls_are_public_and_files_and_notes_confidential(browser, checked, web, work):
    check = checked()
    text = "We confirm that the bridge is closed to all traffic until the end of the month. " * 4
    add(browser, check, "url", url=web.add("Notice", text, text[3:]))
    add(browser, check, "file", file=SimpleUploadedFile("memo.txt", text.encode(), "text/plain"))
    add(browser, check, "note", title="The engineer", text=stand_ins.CONFIRMATION)
    assert (
        add(browser, check, "note", title="The engineer", text=stand_ins.CONFIRMATION).status_code
        == 409
    )
    work()
    added = {page.added: page.is_read for page in check.pages.exclude(added="")}
    assert added == {"url": True, "file": True, "note": True}
    public = load_result(check, confidential=False).claims[0]
    assert [page.stored.added for page in public.pages if page.stored.added] == ["url"]
    assert stand_ins.CONFIRMATION not in [quote.passage.text for quote in public.quotes]


def test_a_found_page_that_is_added_and_read_later_is_no_longer_listed_as_unread(
    browser, checked, web, work, provider, monkeypatch
):
    text = "We confirm that the bridge is closed to all traffic until the end of the month. " * 4
    url = web.add("Notice", text, text[3:])
    provider.hits = (*provider.hits, Hit(url, "Notice"))
    with monkeypatch.context() as site:
        site.setattr(web, "before_reply", lambda path: 1 / 0)
        check = checked()
    assert "2 pages could not be read." in browser.get(check.get_absolute_url()).text
    add(browser, check, "url", url=url)
    work()
    shown = browser.get(check.get_absolute_url()).text
    assert "1 page could not be read." in shown
    assert "Pages that could not be read (1)" in shown


def test_a_signed_off_check_is_frozen_and_its_correction_is_a_copy(
    browser, checked, journalist, work
):
    check = checked()
    url, fields = open_form(browser, check)
    browser.post(url, fields | {f"stance-{SPAN}": "supports"})
    work()
    Check.objects.update(state="signed_off")
    assert browser.post(url, fields | {"excluded": "on"}).status_code == 409

    draft = new_version(check, journalist, "Wrong source")
    assert not claim_of(draft).is_stale
    url, fields = open_form(browser, draft)
    browser.post(url, fields | {"excluded": "on"})
    work()
    assert [claim_of(c).verdict.label for c in (check, draft)] == ["supported", "insufficient"]
