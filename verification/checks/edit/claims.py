"""Change which claims a check is about: reword, add, remove, confirm, or switch their focus."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Max
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import record
from verification.checks.access import RefusedError, editing
from verification.checks.edit.versions import copy_row
from verification.checks.intake.submissions import describe
from verification.checks.models import Check, CheckedClaim, Correction
from verification.checks.run import queue
from verification.engine.claims.claim import Focus


def set_claims(
    user: User | None,
    check: Check,
    texts: Sequence[str],
    language: str,
    providers: Sequence[str],
    seen: Sequence[str] | None = None,
) -> None:
    """Check these claims with these providers, which also confirms a pasted article.

    Call it with the check locked. `seen` holds the claims that the person was looking at.
    """
    current = list(check.claims.all())
    if seen is not None and [claim.text for claim in current] not in ([*seen], [*texts]):
        raise RefusedError(
            _("Someone has changed the claims to: %(claims)s Send yours again to replace them.")
            % {"claims": " ".join(f"“{claim.text}”" for claim in current)}
        )
    if check.kind != Check.Kind.CLAIM and not check.pages.articles().exists():
        raise RefusedError(_("The article has not been read yet."))
    by_text = {claim.text: claim for claim in current}
    reworded = [claim for claim in current if claim.text not in texts]
    check.claims.update(retired=True)
    for position, text in enumerate(texts):
        same = by_text.get(text)
        before = same or (reworded.pop(0) if reworded else None)
        _take_up(
            before,
            in_check=check,
            position=position,
            text=text,
            language=language,
            providers=[*providers],
            focus=same.focus if same else Focus.QUOTE.value,
            second_wording=same.second_wording if same else "",
        )
    action = "claims.confirmed" if check.needs_confirmation else "claims.edited"
    check.language, check.providers, check.needs_confirmation = language, [*providers], False
    describe(check, texts[0] if check.kind == Check.Kind.CLAIM else check.title, texts)
    check.save(
        update_fields=["language", "providers", "needs_confirmation", "title", "search_text"]
    )
    summarise(check)
    facts = {"language": language, "providers": check.providers}
    record(action, actor=user, check_id=check.pk, facts=facts, payload={"claims": texts})


def edit_claims(
    user: User,
    check_id: UUID,
    texts: Sequence[str],
    language: str,
    providers: Sequence[str],
    seen: Sequence[str] | None = None,
) -> None:
    with editing(user, check_id) as check:
        queue.requeue(check)
        set_claims(user, check, texts, language, providers, seen)


def switch_focus(user: User, check_id: UUID, claim_id: int) -> None:
    """From "did X say Y?" to "is Y so?", or back."""
    with editing(user, check_id) as check:
        claim = get_object_or_404(check.claims, pk=claim_id)
        focus = Focus.CONTENT if claim.focus == Focus.QUOTE else Focus.QUOTE
        check.claims.filter(pk=claim.pk).update(retired=True)
        kept = ("position", "text", "language", "providers", "second_wording")
        _take_up(claim, in_check=check, focus=focus.value, **{k: getattr(claim, k) for k in kept})
        summarise(check)
        queue.requeue(check)
        facts = {"claim": claim.pk, "focus": focus}
        record("claim.switched", actor=user, check_id=check.pk, facts=facts)


def search_again(user: User, check_id: UUID, claim_id: int) -> None:
    """Start a claim afresh, as after a search that failed."""
    with editing(user, check_id) as check:
        claim = get_object_or_404(check.claims, pk=claim_id)
        check.claims.filter(pk=claim.pk).update(retired=True)
        kept = ("position", "text", "language", "providers", "second_wording", "focus")
        check.claims.create(replaces=claim, **{name: getattr(claim, name) for name in kept})
        summarise(check)
        queue.requeue(check)
        record("claim.restarted", actor=user, check_id=check.pk, facts={"claim": claim.pk})


def inherit_added(claim: CheckedClaim) -> None:
    """What people added to a claim's earlier wording is evidence for this one too."""
    before = claim.replaces
    while before and before.stage < CheckedClaim.Stage.DECIDED:
        before = before.replaces  # it was reworded again before it could inherit
    if before is None:
        return
    held = {(row.url, row.text_snapshot, row.raw_snapshot) for row in claim.pages.exclude(added="")}
    rows = {row.search_rank: row for row in before.pages.exclude(added="")}
    for addition in before.corrections.filter(kind=Correction.Kind.ADDED):
        row = rows[addition.search_rank or 0]
        if (row.url, row.text_snapshot, row.raw_snapshot) not in held:
            rank = next_rank(claim)
            copy_row(row, claim_id=claim.pk, search_rank=rank, flagged=False)
            copy_row(addition, claim_id=claim.pk, search_rank=rank)


def next_rank(claim: CheckedClaim) -> int:
    return int(claim.pages.aggregate(last=Max("search_rank"))["last"] or 0) + 1


def summarise(check: Check) -> None:
    """Bring the columns that lists filter on into line with the claims."""
    claims = list(check.claims.values_list("verdict", "search_incomplete"))
    check.verdict = claims[0][0] if claims else ""
    check.has_conflict = any(verdict == "conflicting" for verdict, _incomplete in claims)
    check.search_incomplete = any(incomplete for _verdict, incomplete in claims)
    check.save(update_fields=["verdict", "has_conflict", "search_incomplete"])


def _take_up(before: CheckedClaim | None, position: int, **identity: object) -> None:
    """Make this claim current. If it was checked before, it comes back with its results."""
    claim = CheckedClaim.with_retired.filter(**identity).last() or CheckedClaim(**identity)
    claim.position, claim.retired = position, False
    if claim.pk is None:
        claim.replaces = before
    claim.save()
    if before and before.pk != claim.pk and claim.stage == CheckedClaim.Stage.DECIDED:
        claim.replaces = before  # not saved: it would close a loop
        inherit_added(claim)
