"""The steps between a draft and its sign-off. Each is one transaction and one trail entry."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from verification.accounts.access import require_role
from verification.accounts.models import Role, User
from verification.audit.trail import record
from verification.checks.access import RefusedError, editing, lock, require_open
from verification.checks.edit.claims import note_article_flags
from verification.checks.models import Check
from verification.engine.flags.flag import FlagState
from verification.review.models import Comment, DraftDecision, FlagDecision, Review
from verification.review.rules import require_finished, require_reviewer


def send_to_review(user: User, check: Check) -> None:
    with editing(user, check.pk) as check:
        require_finished(check)
        if check.state == Check.State.IN_REVIEW:
            raise RefusedError(_("This check is already in review."))
        review = Review.of(check)
        if not review.summary:
            raise RefusedError(_("Write a summary first."))
        review.sent_at, review.sent_back = timezone.now(), False
        review.save()
        check.state = Check.State.IN_REVIEW
        check.save(update_fields=["state"])
        proposed = review.rated[0].proposed if len(review.rated) == 1 else ""
        record("review.sent", actor=user, check_id=check.pk, facts={"proposed": proposed})


def send_back(editor: User, check: Check, reason: str) -> None:
    with editing(editor, check.pk) as check:
        require_reviewer(editor, check)
        if not reason:
            raise RefusedError(_("Say what the author should change."))
        review = Review.of(check)
        same = check.comments.filter(kind=Comment.Kind.SENT_BACK, by=editor, text=reason)
        if review.sent_back and same.exists():
            return
        DraftDecision.objects.filter(in_check=check, by=editor).delete()
        review.sent_at, review.sent_back = None, True
        review.save()
        check.state = Check.State.DRAFT
        check.save(update_fields=["state"])
        leave_comment(editor, check, reason, Comment.Kind.SENT_BACK)


@transaction.atomic
def save_decision(editor: User, check: Check, ratings: Mapping[UUID, str], reason: str) -> None:
    """Keep an editor's own ratings and reason for later. It is no step, so the trail omits it."""
    require_reviewer(editor, lock(editor, check.pk))
    # An empty rating is a decision only where it turns a proposal down.
    proposed = {each.lineage for each in Review.of(check).rated}
    decided = {str(key): label for key, label in ratings.items() if label or key in proposed}
    values = {"ratings": decided, "reason": reason}
    DraftDecision.objects.update_or_create(in_check=check, by=editor, defaults=values)


@transaction.atomic
def leave_comment(
    user: User, check: Check, text: str, kind: Comment.Kind = Comment.Kind.COMMENT
) -> None:
    check = lock(user, check.pk)
    if not text:
        raise RefusedError(_("Write the comment first."))
    comment = Comment(in_check=check, by=user, kind=kind, text=text)
    if kind == Comment.Kind.COMMENT:  # the others are part of a step, which raises the revision
        comment.revision = check.revision = check.revision + 1
        check.save(update_fields=["revision"])
    comment.save()
    record(
        f"review.{kind}", actor=user, check_id=check.pk, payload={"note": text}, confidential=True
    )


@transaction.atomic
def assign(editor: User, check: Check, assignee: User | None) -> None:
    require_role(editor, Role.EDITOR)
    check = lock(editor, check.pk)
    require_open(check)
    if assignee:
        require_reviewer(assignee, check)
    review = Review.of(check)
    if review.assignee != assignee:
        review.assignee = assignee
        review.save()
        facts = {"assignee": assignee.username if assignee else None}
        record("review.assigned", actor=editor, check_id=check.pk, facts=facts)


@transaction.atomic
def decide_flag(
    editor: User, check: Check, flag_id: int, outcome: str, reason: str, *, replacing: str = ""
) -> None:
    """`replacing` is the outcome that the editor saw, so that none is overwritten unseen."""
    check = lock(editor, check.pk)
    require_reviewer(editor, check)
    flag = get_object_or_404(check.flags, pk=flag_id, state=FlagState.RAISED)
    earlier = FlagDecision.objects.filter(flag=flag).first()
    if earlier and earlier.outcome != replacing:
        raise RefusedError(_("Another editor has just decided this flag. Read their answer first."))
    if outcome == FlagDecision.Outcome.DISMISSED and not reason:
        raise RefusedError(_("Give a reason for dismissing the flag."))
    FlagDecision(
        flag=flag, outcome=outcome, reason=reason, by=editor, language=flag.flag.language
    ).save()
    flag.dismissed = outcome == FlagDecision.Outcome.DISMISSED
    flag.save(update_fields=["dismissed"])
    note_article_flags(check)
    record(
        f"flag.{outcome}",
        actor=editor,
        check_id=check.pk,
        facts={
            "flag": flag.pk,
            "kind": flag.kind,
            "on_article": flag.on_article,
            "claim": flag.page.claim_id,
            "page": flag.page.search_rank,
        },
        payload={"reason": reason} if reason else None,
        confidential=bool(reason) or flag.page.confidential,
    )
