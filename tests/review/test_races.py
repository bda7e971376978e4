"""Steps taken at the same instant, on separate connections."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from verification.checks.access import RefusedError
from verification.review.models import Review
from verification.review.sign_offs import sign_off, start_correction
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
    assert winners(*((sign_off, e, draft, "False", "", draft.revision) for e in both)) == 1
    assert winners(*((start_correction, e, draft, "A slip.") for e in both)) == 1
