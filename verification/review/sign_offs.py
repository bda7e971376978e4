"""Signing a check off, and correcting one that is signed."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import override

from verification.accounts.models import Desk, User
from verification.audit.trail import record
from verification.checks.access import RefusedError, editing, lock
from verification.checks.edit.release import retitle
from verification.checks.edit.versions import copy_row, new_version
from verification.checks.models import Check, StoredFlag
from verification.engine.evidence.findings import VerdictLabel
from verification.library.earlier import remember
from verification.review.models import Comment, DraftDecision, FlagDecision, Review, Scale
from verification.review.queue import undecided_flags
from verification.review.rules import require_finished, require_reviewer, require_revision
from verification.review.scale import Rating
from verification.review.steps import leave_comment
from verification.review.write_up import stored_values


def sign_off(
    editor: User,
    check: Check,
    label: str,
    reason: str,
    revision: int,
    last_comment: int | None = None,
) -> None:
    """Rate and freeze the check, provided that it is still at the `revision` the editor read.

    `last_comment` is the id of the last comment that they were shown, or 0 if there was none.
    """
    with editing(editor, check.pk) as check:
        require_reviewer(editor, check)
        require_finished(check)
        require_revision(check, revision)
        unread = check.comments.filter(pk__gt=last_comment or 0).exclude(by=editor)
        if last_comment is not None and unread.exists():
            raise RefusedError(_("There is a new comment since you opened this. Read it first."))
        review, rating = Review.of(check), Scale.current().ratings.get(label)
        if rating is None:
            raise RefusedError(_("Choose a rating from the newsroom's scale."))
        review.claim = claim = review.rated_claim()
        verdict = claim.verdict if claim else ""
        _require_grounds(review, rating, verdict, reason)

        review.rating_label, review.rating_value = rating.label, rating.value
        review.rating_best = rating.best
        if rating.leaning and verdict in (VerdictLabel.SUPPORTED, VerdictLabel.REFUTED):
            review.verdict_held = rating.leaning == verdict
        review.signed_by, review.signed_at = editor, timezone.now()
        review.save()
        check.state = Check.State.SIGNED_OFF
        check.save(update_fields=["state"])
        DraftDecision.objects.filter(in_check=check).delete()
        retitle(check)
        _add_to_library(review)
        if reason:
            leave_comment(editor, check, reason, Comment.Kind.REASON)
        record(
            "review.signed_off",
            actor=editor,
            check_id=check.pk,
            facts={
                "rating": rating.label,
                "verdict": verdict,
                "version": check.version,
                "own_check": check.author_id == editor.pk,
            },
            payload=stored_values(review),
        )


def _require_grounds(review: Review, rating: Rating, verdict: str, reason: str) -> None:
    if not review.summary:
        raise RefusedError(_("Write a summary first."))
    if undecided_flags().filter(in_check=review.pk).exists():
        raise RefusedError(_("Confirm or dismiss each flag on the article first."))
    if reason:
        return
    if rating.contradicts(verdict):
        raise RefusedError(_("This rating overrules the verdict. Give a reason."))
    if review.proposed not in ("", rating.label):
        raise RefusedError(_("This is not the rating that was proposed. Give a reason."))


def _add_to_library(review: Review) -> None:
    check, statement = review.in_check, review.statement()
    with override(statement.language):
        remember(
            check_id=check.first_version().pk,
            claims=[(statement.text, statement.language)],
            rating=str(review.rating),
            summary=review.summary,
            publisher=Desk.current().name,
            url=check.get_absolute_url(),
            signed_off=timezone.localdate(),
        )


@transaction.atomic
def start_correction(user: User, check: Check, note: str) -> Check:
    """A new draft that starts from everything that was signed off, with its dated note."""
    check = lock(user, check.pk)
    if not note:
        raise RefusedError(_("Say what is being corrected. Readers will see this note."))
    draft = new_version(check, user, note)
    signed = Review.of(check)
    claim = signed.claim and draft.claims.filter(lineage=signed.claim.lineage).first()
    values = stored_values(signed) | {"proposed": "", "claim_id": claim and claim.pk}
    Review.objects.create(in_check=draft, **values)
    twins = {_place(flag): flag for flag in draft.flags.select_related("page__claim")}
    for decision in FlagDecision.objects.filter(flag__page__in=check.pages.current()):
        copy_row(decision, flag_id=twins[_place(decision.flag)].pk)
    return draft


def amend_note(user: User, check: Check, note: str, seen: str) -> None:
    """Change a correction's public note. `seen` is the note that the person started from."""
    with editing(user, check.pk) as check:
        if not check.corrects_id:
            raise RefusedError(_("This check is not a correction."))
        if check.correction_note == note:
            return
        if check.correction_note != seen:
            raise RefusedError(
                _("Someone has changed the note to “%(note)s”. Save again to replace that.")
                % {"note": check.correction_note}
            )
        check.correction_note = note
        check.save(update_fields=["correction_note"])
        record("review.note_amended", actor=user, check_id=check.pk, payload={"note": note})


def _place(flag: StoredFlag) -> tuple[int | None, int, str]:
    """What a flag has in common with its copy in the next version."""
    page = flag.page
    return page.claim.position if page.claim else None, page.search_rank, flag.kind
