"""What a source said stays with the author and editors, and can be erased wherever it went."""

from dataclasses import replace

import pytest

from tests.checks.stand_ins import CLAIM
from tests.review.conftest import sign, write
from verification.audit.integrity import verify_trail
from verification.audit.models import Payload, TrailEntry
from verification.checks.edit import additions
from verification.checks.edit.claims import edit_claims
from verification.checks.edit.corrections import Change, Kind, correct_page
from verification.checks.store.packed_json import pack
from verification.library.earlier import Earlier, Match
from verification.library.models import Entry as LibraryEntry
from verification.review.erasure import erase_page
from verification.review.models import Review
from verification.review.redaction import Quotations
from verification.review.sign_offs import start_correction
from verification.review.steps import leave_comment

NOTE = "The third pylon has a crack as wide as my hand, and the council knew."


def test_the_trail_shows_colleagues_nothing_of_confidential_pages(
    draft, journalist, editor, colleague, work, client_of
):
    where = journalist, draft.pk, draft.claims.get().pk
    additions.add_note(*where, "Engineer", NOTE)
    additions.add_url(*where, "http://127.0.0.1:9/leaked-memo")
    draft.pages.filter(added="url").update(status="unreachable")
    work()
    memo, note = draft.pages.get(added="url"), draft.pages.get(added="note")
    correct_page(journalist, draft.pk, memo.pk, [Change(Kind.CONFIDENTIAL, "", "yes")])
    work()
    sign(editor, draft, reason="Read.")

    def trail(user):
        client, entries = client_of(user), TrailEntry.objects.filter(check_id=draft.pk)
        return "".join(client.get(f"/trail/{entry.pk}/").text for entry in entries)

    for secret in ("leaked-memo", note.text_snapshot):
        assert secret in trail(journalist)
        assert secret not in trail(colleague)


def test_a_page_stays_confidential_when_an_earlier_wording_comes_back(draft, journalist, work):
    def reword(text):
        edit_claims(journalist, draft.pk, [text], "en", draft.providers)
        work()

    def mark(was, value):
        page = draft.pages.current().get(added="note")
        correct_page(journalist, draft.pk, page.pk, [Change(Kind.CONFIDENTIAL, was, value)])

    additions.add_note(journalist, draft.pk, draft.claims.get().pk, "Engineer", NOTE)
    mark("yes", "")
    reword("The Verrow bridge is shut.")
    mark("", "yes")
    reword(CLAIM)
    assert draft.pages.current().get(added="note").confidential


def test_erasing_a_note_erases_its_quotations(
    draft, journalist, editor, admin, work, django_capture_on_commit_callbacks
):
    additions.add_note(journalist, draft.pk, draft.claims.get().pk, "Engineer", f"{CLAIM} {NOTE}")
    work()
    write(journalist, draft, summary=f"{CLAIM} One said “a CRACK as wide as my hand”, in March.")
    leave_comment(editor, draft, f"Can we print this? {NOTE}")
    leave_comment(editor, draft, "The council has not replied.")
    later = start_correction(journalist, sign(editor, draft, reason="Read."), "A date was wrong.")
    with django_capture_on_commit_callbacks(execute=True):
        erase_page(draft.pages.get(added="note"), admin, "A court order.")

    summary = f"{CLAIM} One said “[…]”, in March."
    assert Review.of(draft).summary == Review.of(later).summary == summary
    assert LibraryEntry.objects.get().summary == summary
    comments = [comment.text for comment in draft.comments.all()]
    assert comments == ["Can we print this? […].", "The council has not replied.", "Read."]
    assert not Payload.objects.filter(text__icontains="crack").exists()
    assert Payload.objects.filter(text__contains="has not replied").exists()
    assert not verify_trail().faults


@pytest.mark.parametrize(
    ("erased", "written", "left"),
    [
        ("I confirm it.", "She said: i confirm it!", "She said: […]!"),
        ("قال إن الجسر مغلق منذ شهر", "نقلاً: «إنَّ الجسرَ مغلقٌ منذ شهر»", "نقلاً: «[…]»"),
        (NOTE, "It has a crack, they say.", "It has a crack, they say."),
        ("Yes.", "Yes.", "Yes."),
    ],
)
def test_what_counts_as_a_quotation(erased, written, left):
    assert Quotations([erased]).redact(written) == left


def test_an_erased_article_leaves_the_matches_of_later_checks(flagged, checked, admin):
    shown = Match("Its claim.", "en", "False", "", "", "", flagged.get_absolute_url(), "desk")
    other = replace(shown, url="https://checkers.example/1", source="library")
    later = checked()
    later.claims.update(packed_matches=pack(Earlier, Earlier((shown, other))))
    erase_page(flagged.pages.articles().get(), admin, "A court order.")
    assert [match["url"] for match in later.claims.get().earlier["matches"]] == [other.url]
