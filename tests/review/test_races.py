"""Steps taken at the same instant, on separate connections."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from tests.review.conftest import sign
from verification.checks.access import RefusedError
from verification.checks.edit.claims import set_speaker
from verification.review.models import Review
from verification.review.sign_offs import amend_note, sign_off, start_correction
from verification.review.steps import send_back
from verification.review.write_up import fingerprints, save_write_up, stored_values


def winners(*calls):
    start = Barrier(len(calls))

    def succeeds(call):
        step, *arguments = call
        start.wait()
        try:
            step(*arguments)
        except RefusedError:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(calls)) as pool:
        return sum(pool.map(succeeds, calls))


def test_one_of_two_rivals_wins_and_the_other_is_told(transactional_db, draft, editor, chief):
    both = (editor, chief)
    seen = fingerprints(stored_values(Review.of(draft)))
    assert winners(*((save_write_up, e, draft, {"summary": e.username}, seen) for e in both)) == 1
    draft.refresh_from_db()
    labels = {draft.claims.get().lineage: "False"}
    assert winners(*((sign_off, e, draft, labels, "", draft.revision) for e in both)) == 1
    assert winners(*((start_correction, e, draft, "A slip.") for e in both)) == 1


def test_two_editors_send_back_and_amend_without_losing_a_word(
    transactional_db, draft, editor, chief
):
    twice = [(send_back, editor, draft, "Ask the council.")] * 2
    assert (winners(*twice), draft.comments.count()) == (2, 1)
    correction = start_correction(editor, sign(chief, draft), "A slip.")
    assert (
        winners(*((amend_note, e, correction, e.username, "A slip.") for e in (editor, chief))) == 1
    )
    seen = {"claimant": ""}
    rivals = (
        (set_speaker, e, correction.pk, {"claimant": e.username}, seen) for e in (editor, chief)
    )
    assert winners(*rivals) == 1
