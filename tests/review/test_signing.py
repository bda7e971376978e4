import pytest
from django.core.exceptions import PermissionDenied

from tests.review.conftest import SUMMARY, sign, write
from verification.accounts.models import Desk
from verification.audit.models import TrailEntry
from verification.checks.access import RefusedError
from verification.checks.edit.additions import add_note
from verification.library.models import Entry as LibraryEntry
from verification.review.models import FlagDecision, Review
from verification.review.sign_offs import sign_off, start_correction
from verification.review.steps import assign, decide_flag, send_back, send_to_review


def test_every_step_is_in_the_trail(flagged, flag, journalist, editor):
    send_to_review(journalist, flagged)
    assign(editor, flagged, editor)
    send_back(editor, flagged, "Ask the council.")
    decide_flag(editor, flagged, flag.pk, "confirmed", "")
    sign(editor, flagged)
    assert [(e.action, e.actor) for e in TrailEntry.objects.filter(check_id=flagged.pk)][-7:] == [
        ("review.written", journalist),
        ("review.sent", journalist),
        ("review.assigned", editor),
        ("review.sent_back", editor),
        ("flag.confirmed", editor),
        ("review.rated", editor),
        ("review.signed_off", editor),
    ]


def test_the_reviewer_is_not_the_author_except_on_a_desk_of_one(draft, editor):
    draft.author = editor
    draft.save()
    with pytest.raises(RefusedError, match="own check"):
        sign(editor, draft)
    with pytest.raises(RefusedError, match="own check"):
        assign(editor, draft, editor)
    Desk(desk_of_one=True).save()
    assert sign(editor, draft).is_frozen
    assert TrailEntry.objects.last().facts["own_check"]


def test_a_journalist_cannot_sign_off(draft, journalist):
    with pytest.raises(PermissionDenied):
        sign(journalist, draft)


@pytest.mark.parametrize(
    ("proposed", "rating", "refusal"),
    [("", "Mostly true", "overrules the verdict"), ("False", "Unproven", "was proposed")],
)
def test_overruling_needs_a_reason(draft, journalist, editor, proposed, rating, refusal):
    write(journalist, draft, proposed=proposed)
    with pytest.raises(RefusedError, match=refusal):
        sign(editor, draft, rating)
    assert sign(editor, draft, rating, "I rang the council.").is_frozen
    assert draft.comments.get().text == "I rang the council."


def test_each_flag_on_the_article_is_decided_first(flagged, flag, editor):
    with pytest.raises(RefusedError, match="each flag"):
        sign(editor, flagged)
    with pytest.raises(RefusedError, match="reason"):
        decide_flag(editor, flagged, flag.pk, "dismissed", "")
    decide_flag(editor, flagged, flag.pk, "dismissed", "It quotes an advert.")
    assert sign(editor, flagged).is_frozen


def test_a_decision_on_a_flag_is_not_overwritten_unseen(flagged, flag, editor, chief):
    decide_flag(editor, flagged, flag.pk, "confirmed", "")
    with pytest.raises(RefusedError, match="Another editor"):
        decide_flag(chief, flagged, flag.pk, "dismissed", "No.")
    decide_flag(chief, flagged, flag.pk, "dismissed", "No.", replacing="confirmed")
    assert FlagDecision.objects.get().by == chief


def test_nobody_signs_evidence_that_they_have_not_seen(draft, journalist, editor, work):
    seen = draft.revision
    add_note(journalist, draft.pk, draft.claims.get().pk, "Call", "They confirm it.")
    with pytest.raises(RefusedError, match="still running"):
        sign(editor, draft)
    work()
    with pytest.raises(RefusedError, match="changed after"):
        sign_off(editor, draft, {draft.claims.get().lineage: "False"}, "", seen)


def test_a_signed_off_check_is_frozen(signed, journalist, editor):
    for step in (
        lambda: write(journalist, signed, summary="Other words."),
        lambda: send_to_review(journalist, signed),
        lambda: send_back(editor, signed, "No."),
        lambda: assign(editor, signed, None),
        lambda: sign(editor, signed, "True", "Second thoughts."),
    ):
        with pytest.raises(RefusedError, match="start a correction"):
            step()


def test_a_correction_is_a_new_version(flagged, flag, journalist, colleague, editor):
    second = flagged.claims.last()
    decide_flag(editor, flagged, flag.pk, "confirmed", "")
    sign(editor, flagged, ["", "False"])
    assert list(LibraryEntry.objects.values_list("text", "rating")) == [(second.text, "False")]
    with pytest.raises(PermissionDenied):
        start_correction(colleague, flagged, "Wrong.")

    later = start_correction(journalist, flagged, "The fare did rise.")
    review = Review.of(later)
    assert (later.version, review.summary, review.main.rating) == (2, SUMMARY, None)
    assert review.claim == later.claims.last()
    sign(editor, later, ["", "Half true"])  # the decision on the flag came along
    assert Review.of(flagged).main.label == "False"
    assert list(LibraryEntry.objects.values_list("text", "rating")) == [(second.text, "Half true")]
