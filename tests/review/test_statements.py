"""Lists, headings and panels say what holds now, and lead somewhere."""

from dataclasses import replace

import pytest
from lxml import html

from tests.checks import stand_ins
from tests.checks.test_corrections import fields_of
from tests.review.conftest import SUMMARY, sign, write
from verification.checks.access import RefusedError
from verification.checks.edit.additions import add_note
from verification.checks.edit.claims import search_again
from verification.checks.models import CheckedClaim
from verification.checks.run import queue
from verification.checks.store.packed_json import pack
from verification.checks.store.stage_results import StoredAnswer
from verification.engine.claims.claim import Attribution
from verification.library.earlier import Earlier, Match
from verification.review.sign_offs import start_correction
from verification.review.steps import assign, decide_flag, send_back, send_to_review


@pytest.fixture
def read(client_of, journalist):
    """`read(address)` is the page's words, less those of its drop-down lists."""

    def read(address, user=journalist):
        page = html.fromstring(client_of(user).get(address).text)
        return " ".join(" ".join(page.xpath("//main//text()[not(ancestor::select)]")).split())

    return read


def test_a_withdrawn_rating_is_not_shown_as_current(signed, checked, journalist, editor, read):
    other = checked("The bridge at Verrow is shut.")
    match = Match(signed.title, "en", "False", "", "", "", signed.get_absolute_url(), "desk")
    other.claims.update(packed_matches=pack(Earlier, Earlier((match,))))
    correction = start_correction(journalist, signed, "One lane was shut.")
    assert "Rating: False" in read(other.get_absolute_url())
    sign(editor, correction, "Half true")
    for address in (other.get_absolute_url(), "/checks/"):
        assert "Rating: Half true" in read(address)
        assert "Rating: False" not in read(address)
    assert "Replaced by a correction" in read("/checks/")


def test_a_rating_of_what_was_said_names_it(checked, journalist, editor, read):
    check = checked("The mayor said the bridge is closed.")
    claim = check.claims.get()
    said = replace(
        claim.answer.verdict, attribution=Attribution("The mayor", "the bridge is closed")
    )
    check.claims.update(
        focus="content", packed_answer=pack(StoredAnswer, replace(claim.answer, verdict=said))
    )
    write(journalist, check, summary=SUMMARY)
    sign(editor, check)
    for address in (check.get_absolute_url(), "/checks/"):
        assert "Rating: False What is rated: the bridge is closed" in read(address)


@pytest.mark.parametrize(
    ("columns", "outcome", "words"),
    [
        ({}, "insufficient", "Not enough evidence"),
        ({"language": "fr"}, "withheld", "Verdict withheld"),
        ({"search_incomplete": True}, "incomplete", "The search was incomplete"),
    ],
)
def test_the_list_says_why_there_is_no_verdict(checked, read, columns, outcome, words):
    checked()
    CheckedClaim.objects.update(verdict="insufficient", **columns)
    for wanted in ("insufficient", "withheld", "incomplete"):
        assert (stand_ins.CLAIM in read(f"/checks/?verdict={wanted}")) == (wanted == outcome)
    assert words in read("/checks/")
    assert ("Not enough evidence" in read("/checks/")) == (outcome == "insufficient")


@pytest.mark.parametrize("written", ["1,200", "1200", "1.200", "١٢٠٠"])
def test_a_number_is_found_however_it_is_written(checked, read, written):
    checked(f"The bridge carries {written} lorries.")
    for typed, is_found in {"1200": True, "1,200": True, "1300": False}.items():
        assert ("lorries" in read(f"/checks/?q={typed}")) == is_found


def test_a_signed_off_article_shows_its_summary_beside_its_text(flagged, flag, editor, read):
    decide_flag(editor, flagged, flag.pk, "confirmed", "")
    page = read(sign(editor, flagged).get_absolute_url())
    assert SUMMARY in page
    assert "The ferry costs double." in page


def test_a_dismissed_flag_says_so(flagged, flag, editor, read):
    decide_flag(editor, flagged, flag.pk, "dismissed", "It quotes an advert.")
    for page in (read(flagged.get_absolute_url()), read(f"/review/{flagged.pk}/", editor)):
        assert "Dismissed by an editor" in page
        assert "Worth a look" not in page
    assert "Flag raised" not in read("/checks/")
    decide_flag(editor, flagged, flag.pk, "confirmed", "", replacing="dismissed")
    assert "Flag raised" in read("/checks/")


def test_the_queue_marks_what_was_sent_back_and_what_nobody_can_take(
    flagged, journalist, editor, chief, read
):
    send_to_review(journalist, flagged)
    assign(editor, flagged, chief)
    send_back(chief, flagged, "Ask the council.")
    assert "Sent back" in read("/review/", editor)
    assert flagged.title not in read("/review/?assignee=(nobody)", editor)
    chief.is_active = False
    chief.save()
    assert flagged.title in read("/review/?assignee=(nobody)", editor)


def test_a_verdict_that_ignores_a_correction_cannot_be_signed(draft, journalist, editor):
    add_note(journalist, draft.pk, draft.claims.get().pk, "Call", "They confirm it.")
    queue.cancel(journalist, draft.pk)
    with pytest.raises(RefusedError, match="Recompute"):
        sign(editor, draft)


def test_the_first_author_keeps_their_part_in_an_editors_correction(
    draft, journalist, colleague, editor, chief, work, read
):
    add_note(journalist, draft.pk, draft.claims.get().pk, "The engineer", "It is false, really.")
    work()
    correction = start_correction(editor, sign(editor, draft), "A slip.")
    for address in ("/", "/checks/"):
        assert "editor has started a correction of your check" in read(address)
    assert "The engineer" in read(correction.get_absolute_url())
    sign(chief, correction)
    assert "The engineer" in read(correction.get_absolute_url())
    assert "The engineer" not in read(correction.get_absolute_url(), colleague)


def test_a_corrections_note_can_be_amended(signed, journalist, editor, client_of):
    correction = start_correction(journalist, signed, "A slip.")
    address, client = f"{correction.get_absolute_url()}note/", client_of(journalist)
    fields = fields_of(client.get(address))
    client_of(editor).post(address, fields | {"note": "The date was wrong."})
    clash = client.post(address, fields | {"note": "The day was wrong."})
    assert "The date was wrong." in clash.text
    client.post(address, fields_of(clash) | {"note": "The day was wrong."})
    correction.refresh_from_db()
    assert correction.correction_note == "The day was wrong."


def test_a_decision_on_a_flag_outlasts_a_new_search(checked, provider, journalist, editor, work):
    provider.hits = (stand_ins.hit("courier", f"{stand_ins.DENIAL}\n{stand_ins.ADVERT}"),)
    check = checked()
    decide_flag(editor, check, check.flags.get(state="raised").pk, "dismissed", "It is a quote.")
    search_again(journalist, check.pk, check.claims.get().pk)
    work()
    flag = check.flags.get(state="raised", page__claim__retired=False)
    assert (flag.dismissed, flag.decision.reason) == (True, "It is a quote.")


def test_a_correction_can_be_discarded_and_started_anew(signed, journalist, client_of, read):
    correction = start_correction(journalist, signed, "A slip.")
    assert "Discard this correction" in read(correction.get_absolute_url())
    done = client_of(journalist).post(f"{correction.get_absolute_url()}delete/")
    assert done.url == signed.get_absolute_url()
    assert "journalist discarded a correction" in read(f"/trail/checks/{signed.pk}/")
    assert "journalist deleted version 2" in read("/trail/")
    assert start_correction(journalist, signed, "Another slip.").version == 2
