"""Hand checks to the workers fairly, and end, cancel or retry them."""

from uuid import UUID

from django.db import transaction
from django.db.models import F

from verification.accounts.models import User
from verification.audit.trail import record
from verification.checks.access import editing
from verification.checks.models import Check, CheckedClaim
from verification.checks.models.claim import awaits_recomputing
from verification.checks.models.page import PENDING
from verification.checks.run.failures import Failure, failure_of
from verification.jobs import retries
from verification.jobs.models import DEADLINE

AT_ONCE = 2  # of one person's checks; the others wait here, so nobody can fill the broker's queue


@transaction.atomic
def dispatch(author_id: int | None) -> None:
    """Send out a person's next checks. Batches take one place, so the other is always free."""
    checks = Check.objects.unfinished().filter(author=author_id).order_by("created_at")
    out = list(checks.exclude(due_at=None).values_list("batch", flat=True))
    # Waiting for a row that an edit holds could deadlock, and that edit will dispatch it anyway.
    held = checks.filter(due_at=None).select_for_update(skip_locked=True).only("pk")
    chosen = list(held.filter(batch=None)[: max(AT_ONCE - len(out), 0)])
    if len(out) + len(chosen) < AT_ONCE and not any(out):
        # A finished check that someone has corrected goes before the rest of its batch.
        chosen += held.exclude(batch=None).order_by(
            F("seconds").asc(nulls_last=True), "created_at"
        )[:1]
    for check in chosen:
        check.send()


def requeue(check: Check) -> None:
    """After an edit. It must not send out the claims that a cancel held back, so it then waits."""
    if not (check.error == Failure.CANCELLED and _has_undecided(check)):
        resume(check)


def resume(check: Check, *, here: bool = False) -> None:
    """Call inside `editing`. A run in progress loses its lease, and the next one carries on."""
    check.status, check.lease = Check.Status.QUEUED, None
    check.due_at = DEADLINE if here else None
    check.attempts, check.error, check.error_detail = 0, "", ""
    check.save(update_fields=["status", "lease", "due_at", "attempts", "error", "error_detail"])
    dispatch(check.author_id)


def end(check: Check, error: str = "", detail: str = "") -> None:
    """Mark a locked check done or failed, and let its author's next one start."""
    check.error, check.error_detail = error, detail
    check.end(Check.Status.FAILED if error else Check.Status.DONE, "error", "error_detail")
    dispatch(check.author_id)


def fail(check: Check, error: Exception | None) -> None:
    failure, detail = failure_of(error)
    Check.objects.filter(pk=check.pk).update(revision=F("revision") + 1)
    end(check, failure, detail)
    record("check.failed", actor=None, check_id=check.pk, facts={"error": failure})


def cancel(user: User, check_id: UUID) -> None:
    with editing(user, check_id) as check:
        _cancel(check, user)


@transaction.atomic
def abandon(check_id: UUID) -> None:
    """Cancel for the operator at the command line, or a worker would take the check up later."""
    _cancel(Check.objects.select_for_update().get(pk=check_id), None)


def cancel_batch(user: User, batch_id: int) -> None:
    """Those that have never finished. The newest go first, so that none starts on the way."""
    checks = Check.objects.visible_to(user).unfinished().filter(batch=batch_id, seconds=None)
    for check_id in list(checks.values_list("pk", flat=True)):
        cancel(user, check_id)


def retry(user: User, check_id: UUID) -> None:
    with editing(user, check_id) as check:
        is_stale = not check.is_unfinished and check.claims.filter(awaits_recomputing()).exists()
        if is_stale or check.status == Check.Status.FAILED:
            resume(check)
            record("check.retried", actor=user, check_id=check.pk)


def sweep() -> None:
    retries.sweep(Check.objects.all(), fail)
    held = Check.objects.unfinished().filter(due_at=None)
    for author_id in list(held.order_by().values_list("author", flat=True).distinct()):
        dispatch(author_id)


def _cancel(check: Check, user: User | None) -> None:
    if check.is_unfinished:
        # A check that has finished once, and still has every verdict, stays finished.
        corrected = check.pages.articles().filter(status=PENDING)
        recomputing = check.seconds is not None and not (
            _has_undecided(check) or corrected.exists()
        )
        end(check, "" if recomputing else Failure.CANCELLED)
        facts = {"recomputing": recomputing}
        record("check.cancelled", actor=user, check_id=check.pk, facts=facts)


def _has_undecided(check: Check) -> bool:
    return check.claims.filter(stage__lt=CheckedClaim.Stage.DECIDED).exists()
