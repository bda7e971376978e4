"""Citations, and what becomes of them when their pages change. All is invented."""

from datetime import UTC, datetime

import pytest

from tests.checks.stand_ins import DENIAL
from tests.review.conftest import sign, write
from tests.review.interview import BRIDGE, FERRY, courier
from verification.checks.access import RefusedError
from verification.checks.edit.additions import add_note
from verification.checks.edit.claims import edit_claims, search_again
from verification.checks.edit.corrections import Change, Kind, correct_page
from verification.checks.edit.deletion import delete_addition
from verification.checks.edit.release import release
from verification.review.citations import cite
from verification.review.models import Review
from verification.review.sign_offs import OmissionsError, sign_off, start_correction

NOTE = "The third pylon has a crack as wide as my hand."


def test_words_that_are_cited_for_two_claims_are_one_source(interview, journalist, read):
    a, b = (cite(journalist, interview, courier(interview, at).pk, DENIAL).marker for at in (0, 1))
    write(journalist, interview, ["False", "True"], summary=f"Both.{a}{b} One.{b}")
    words = read(interview).text_content()
    assert all(line in words for line in ("Both.[1] One.[1]", "False [1]", "True [1]"))
    assert words.count(DENIAL) == 1


def test_sign_off_warns_of_a_cited_page_that_is_excluded(interview, journalist, editor, work):
    correct_page(
        journalist, interview.pk, courier(interview).pk, [Change(Kind.EXCLUDED, "", "yes")]
    )
    work()
    interview.refresh_from_db()
    labels = {interview.claims.first().lineage: "False"}
    with pytest.raises(OmissionsError, match=r"\[@a\], although the page is excluded"):
        sign_off(editor, interview, labels, "", interview.revision, warned="")


def test_sign_off_warns_once_of_a_rating_that_cites_nothing(interview, journalist, editor):
    release(journalist, interview.pk, True)
    labels = dict.fromkeys(interview.claims.values_list("lineage", flat=True), "False")
    step = editor, interview, labels, "", interview.revision
    with pytest.raises(OmissionsError, match=r"cites nothing.*ferry") as warning:
        sign_off(*step, warned="")
    assert "bridge" not in str(warning.value)
    sign_off(*step, warned=warning.value.mark)
    assert Review.of(interview).signed_at


def test_citations_are_numbered_as_the_text_holds_them(draft, journalist, read):
    page = courier(draft).pk
    a, b, _unused = (cite(journalist, draft, page, words).marker for words in (DENIAL, "Buses", ""))
    assert cite(journalist, draft, page, DENIAL.replace(" ", "\n ")).marker == a
    write(journalist, draft, summary=f"One{b} two{a} three{b} [@zz]")
    assert "One[1] two[2] three[1] [@zz]" in read(draft).text_content()
    assert read(draft).xpath("ol/li/blockquote/p/text()") == ["Buses", DENIAL]
    with pytest.raises(RefusedError, match="not on the page"):
        cite(journalist, draft, page, "The bridge fell down.")


def test_a_citation_outlasts_a_new_search_a_rewording_and_a_correction(
    interview, journalist, editor, work, read
):
    search_again(journalist, interview.pk, interview.claims.first().pk)
    work()
    edit_claims(journalist, interview.pk, [FERRY, f"{BRIDGE[:-1]} now."], "en", ["searxng"])
    work()
    later = start_correction(journalist, sign(editor, interview, ["Unproven", "False"]), "A slip.")
    sign(editor, later, ["Unproven", "False"])
    Review.objects.filter(pk=later.pk).update(signed_at=datetime(2031, 5, 6, 12, tzinfo=UTC))
    page = read(later)
    assert page.get_element_by_id("claim-2").text_content().endswith("Rating: False [1]")
    assert DENIAL in page.get_element_by_id("source-1").text_content()
    assert page[-1].text_content() == "6 May 2031: A slip."
    assert "has been corrected" in read(interview)[0].text_content()


@pytest.mark.parametrize("fate", ["confidential", "searched again", "deleted", "erased"])
def test_a_withdrawn_source_leaves_its_citation(
    draft, journalist, editor, colleague, work, erase, everything, client_of, api_of, fate
):
    def note():
        return draft.pages.current().get(added="note")

    def mark(was, value):
        correct_page(journalist, draft.pk, note().pk, [Change(Kind.CONFIDENTIAL, was, value)])
        work()

    add_note(journalist, draft.pk, draft.claims.get().pk, "Ostrander", NOTE)
    work()
    with pytest.raises(RefusedError, match="confidential"):
        cite(journalist, draft, note().pk, NOTE)
    mark("yes", "")
    summary = f"It is safe.{cite(journalist, draft, note().pk, NOTE).marker}"
    write(journalist, draft, summary=summary)
    assert NOTE in everything(draft)

    if fate == "searched again":
        search_again(journalist, draft.pk, draft.claims.get().pk)
        work()
    if fate == "deleted":
        delete_addition(journalist, draft.pk, note().pk)
    elif fate == "erased":
        erase(note())
    else:
        mark("", "yes")
    work()
    typed = {"summary": summary, "reply_status": "not_asked"}
    shown = client_of(journalist).post(f"/review/{draft.pk}/preview/", typed).text
    assert "Left out" in shown
    shown += everything(sign(editor, draft, reason="Read."))
    for path in (draft.get_absolute_url(), f"/review/{draft.pk}/readers/"):
        shown += client_of(colleague).get(path).text
    shown += api_of(colleague).get(f"/api/checks/{draft.pk}/review").text
    assert not [word for word in ("pylon", "Ostrander", "source-1") if word in shown]
