from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.checks.stand_ins import CLAIM
from verification.audit.models import TrailEntry
from verification.checks.intake.submissions import Submission, submit, submit_batch
from verification.checks.models import Check
from verification.checks.run import page_flags, queue
from verification.checks.run.runner import run_check
from verification.checks.store import stage_rows
from verification.jobs.retries import MAX_ATTEMPTS

SUBMISSION = Submission(CLAIM, "en")


class Killed(BaseException):
    """Nothing catches it, so the run leaves what a killed process would."""


def die(*arguments):
    raise Killed


def lapse():
    Check.objects.exclude(due_at=None).update(due_at=timezone.now() - timedelta(seconds=1))
    queue.sweep()


def sent():
    return Check.objects.unfinished().exclude(due_at=None)


@pytest.mark.parametrize("stage", ["searched", "read", "ranked", "decided"])
def test_a_check_killed_at_any_stage_resumes_and_is_recorded_once(journalist, stage, work):
    check = submit(SUBMISSION, journalist)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stage_rows, f"store_{stage}", die)
        with pytest.raises(Killed):
            work()
    lapse()
    work()
    check.refresh_from_db()
    assert (check.status, check.verdict, check.pages.count()) == ("done", "refuted", 3)
    actions = Counter(TrailEntry.objects.filter(check_id=check.pk).values_list("action", flat=True))
    assert set(actions.values()) == {1}
    assert "check.resumed" in actions


def test_a_check_that_keeps_crashing_fails_and_can_be_retried(browser, journalist, work):
    check = submit(SUBMISSION, journalist)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stage_rows, "store_ranked", die)
        for _ in range(MAX_ATTEMPTS):
            with pytest.raises(Killed):
                work()
            lapse()
    assert "cut off three times" in browser.get(check.get_absolute_url()).text
    browser.post(f"{check.get_absolute_url()}retry/")
    work()
    assert Check.objects.get().status == "done"


def test_a_fault_fails_the_check_with_its_kind_alone(checked, monkeypatch):
    monkeypatch.setattr(stage_rows, "store_read", lambda *arguments: int(CLAIM))
    check = checked()
    assert (check.error, check.error_detail) == ("fault", "ValueError")


def test_a_page_that_breaks_the_flags_costs_only_its_flags(checked, monkeypatch):
    monkeypatch.setattr(page_flags, "flag_article", lambda *arguments: int(CLAIM))
    check = checked()
    assert (check.status, check.verdict, check.flags.count()) == ("done", "refuted", 0)


def test_a_cancelled_check_stops_at_its_next_stage(journalist):
    check = submit(SUBMISSION, journalist)
    run_check(check.pk, lambda claim: claim.stage == 1 and queue.cancel(journalist, check.pk))
    check.refresh_from_db()
    assert (check.status, check.error, check.pages.count()) == ("failed", "cancelled", 0)


def test_a_message_delivered_twice_runs_once(checked, provider):
    run_check(checked().pk)
    assert provider.wordings == [CLAIM]


def test_a_lost_message_is_sent_again(journalist, notified, django_capture_on_commit_callbacks):
    check = submit(SUBMISSION, journalist)
    with django_capture_on_commit_callbacks(execute=True):
        queue.sweep()
        assert notified == []
        lapse()
    assert notified == [check.pk]


def test_a_clock_set_back_after_a_crash_stalls_nobody(journalist, work):
    checks = [submit(SUBMISSION, journalist) for _ in range(3)]
    sent().update(status="running", due_at=timezone.now() + timedelta(hours=1))
    queue.sweep()
    work()
    assert Check.objects.filter(status="done").count() == len(checks)


def test_a_batch_takes_one_place_and_blocks_nobody(journalist, colleague, work):
    submit_batch("claims.csv", [SUBMISSION] * 5, journalist)
    assert sent().count() == 1
    mine, theirs = submit(SUBMISSION, journalist), submit(SUBMISSION, colleague)
    assert {mine, theirs} < set(sent())
    submit(SUBMISSION, journalist)
    assert sent().count() == 3
    work()
    assert Check.objects.filter(status="done").count() == 8
