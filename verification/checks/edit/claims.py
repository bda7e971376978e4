"""Change which claims a check is about: reword, add, remove, confirm, or switch their focus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from difflib import SequenceMatcher
from typing import Any
from uuid import UUID, uuid4

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import record
from verification.checks.access import RefusedError, editing
from verification.checks.edit.carrying import carry_decisions
from verification.checks.intake.submissions import describe
from verification.checks.models import Check, CheckedClaim
from verification.checks.run import queue
from verification.checks.store.drafts import load_draft
from verification.engine.claims.claim import Focus
from verification.engine.drafts.draft import Draft
from verification.engine.drafts.outline import Span
from verification.engine.flags.flag import FlagState
from verification.engine.retrieval.results import LINKED
from verification.engine.text.words import words

LEAST_ALIKE = 0.2  # the share of their words that a claim and its rewording have in common

_PLACE = ("start", "end", "speaker")


@dataclass(frozen=True)
class Choice:
    """For the claims of a text: where each is taken from, and whether its links may be fetched."""

    places: Mapping[str, Span]
    follows_links: bool


def set_claims(
    user: User | None,
    check: Check,
    texts: Sequence[str],
    language: str,
    providers: Sequence[str],
    seen: Sequence[str] | None = None,
    choice: Choice | None = None,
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
    if choice:
        check.skips_links = not choice.follows_links
    draft, places = load_draft(check), choice.places if choice else {}
    questions = [
        _question_for(check, draft, current, text, places.get(text), language, providers)
        for text in texts
    ]
    _replace(check, current, questions)
    action = "claims.confirmed" if check.needs_confirmation else "claims.edited"
    check.language, check.providers, check.needs_confirmation = language, [*providers], False
    describe(check, check.title if check.has_statements else texts[0], texts)
    check.save(
        update_fields=[
            "language",
            "providers",
            "needs_confirmation",
            "skips_links",
            "title",
            "search_text",
        ]
    )
    summarise(check)
    links = any(LINKED in question["providers"] for question in questions)
    facts = {"language": language, "providers": check.providers, "links": links}
    if action == "claims.edited":
        facts |= _differences(current, list(check.claims.all()))
    record(action, actor=user, check_id=check.pk, facts=facts, payload={"claims": texts})


def _differences(
    before: Sequence[CheckedClaim], after: Sequence[CheckedClaim]
) -> dict[str, list[int]]:
    """As ids, because the words of a claim must stay erasable."""
    earlier, kept = {old.lineage: old.text for old in before}, {new.lineage for new in after}
    return {
        "added": [new.pk for new in after if new.lineage not in earlier],
        "reworded": [new.pk for new in after if earlier.get(new.lineage, new.text) != new.text],
        "removed": [old.pk for old in before if old.lineage not in kept],
    }


def edit_claims(
    user: User,
    check_id: UUID,
    texts: Sequence[str],
    language: str,
    providers: Sequence[str],
    seen: Sequence[str] | None = None,
    choice: Choice | None = None,
) -> None:
    with editing(user, check_id) as check:
        queue.resume(check)
        set_claims(user, check, texts, language, providers, seen, choice)


def switch_focus(user: User, check_id: UUID, claim_id: int) -> None:
    """From "did X say Y?" to "is Y so?", or back."""
    with editing(user, check_id) as check:
        claim = get_object_or_404(check.claims, pk=claim_id)
        focus = Focus.CONTENT if claim.focus == Focus.QUOTE else Focus.QUOTE
        check.claims.filter(pk=claim.pk).update(retired=True)
        _take_up(check, claim.position, claim.lineage, _question(claim) | {"focus": focus.value})
        summarise(check)
        queue.requeue(check)
        facts = {"claim": claim.pk, "focus": focus}
        record("claim.switched", actor=user, check_id=check.pk, facts=facts)


def search_again(user: User, check_id: UUID, claim_id: int) -> None:
    """Start a claim afresh, as after a search that failed."""
    with editing(user, check_id) as check:
        _restart(check, [get_object_or_404(check.claims, pk=claim_id)])
        record("claim.restarted", actor=user, check_id=check.pk, facts={"claim": claim_id})


def set_speaker(
    user: User, check_id: UUID, given: Mapping[str, Any], seen: Mapping[str, Any]
) -> None:
    """Change `claimant` or `made_on`. Both go into searches and verdicts, so those run again."""
    with editing(user, check_id) as check:
        stored = {name: getattr(check, name) for name in ("claimant", "made_on")}
        if not (changes := {n: v for n, v in given.items() if v not in (seen[n], stored[n])}):
            return
        if any(stored[name] != seen[name] for name in changes):
            raise RefusedError(_("Someone has just changed this. Send yours again to replace it."))
        claims = list(check.claims.all())
        if "made_on" in changes:
            _redate(check, claims, changes["made_on"])
        for name, value in changes.items():
            setattr(check, name, value)
        describe(check, check.title, [claim.text for claim in claims])
        check.save(update_fields=[*changes, "search_text"])
        CheckedClaim.with_retired.filter(in_check=check).update(outdated=True)
        _restart(check, claims)
        facts = {"fields": list(changes)}
        record("speaker.edited", actor=user, check_id=check.pk, facts=facts, payload=changes)


def _redate(check: Check, claims: Sequence[CheckedClaim], day: date | None) -> None:
    """ "Last year" follows the date in the claims of a text that nobody has reworded."""
    before, check.made_on = load_draft(check), day
    if before and (after := load_draft(check)):
        wordings = {before.wording(one): after.wording(one) for one in before.outline.statements}
        for claim in claims:
            claim.text = wordings.get(claim.text, claim.text)


def summarise(check: Check) -> None:
    """Bring the columns that lists filter on into line with the claims."""
    claims = list(check.claims.values_list("verdict", "search_incomplete"))
    check.verdict = claims[0][0] if claims else ""
    check.has_conflict = any(verdict == "conflicting" for verdict, _incomplete in claims)
    check.search_incomplete = any(incomplete for _verdict, incomplete in claims)
    check.save(update_fields=["verdict", "has_conflict", "search_incomplete"])


def note_article_flags(check: Check) -> None:
    current = check.flags.filter(page__claim=None, state=FlagState.RAISED, dismissed=False)
    check.article_flagged = current.exists()
    check.save(update_fields=["article_flagged"])


def _question(claim: CheckedClaim) -> dict[str, Any]:
    """All that tells one run of a claim from another."""
    names = ("text", "language", "providers", "focus", "second_wording", *_PLACE)
    return {name: getattr(claim, name) for name in names}


def _restart(check: Check, claims: Sequence[CheckedClaim]) -> None:
    check.claims.filter(pk__in=[claim.pk for claim in claims]).update(retired=True)
    for claim in claims:
        check.claims.create(position=claim.position, lineage=claim.lineage, **_question(claim))
    summarise(check)
    queue.requeue(check)


def _question_for(
    check: Check,
    draft: Draft | None,
    current: Sequence[CheckedClaim],
    text: str,
    span: Span | None,
    language: str,
    providers: Sequence[str],
) -> dict[str, Any]:
    same = next((claim for claim in current if claim.text == text), None)
    question = _question(same or CheckedClaim(text=text))
    question |= {"language": language, "providers": [*providers]}
    if draft and (span := span or (same.span if same else draft.find(text))):
        question |= {"start": span[0], "end": span[1], "speaker": draft.name_at(span[0])}
        if draft.links(span) and not check.skips_links:
            question["providers"].append(LINKED)
    return question


def _replace(
    check: Check, current: Sequence[CheckedClaim], questions: Sequence[dict[str, Any]]
) -> None:
    lineages = _lineages(check, current, [CheckedClaim(**question) for question in questions])
    check.claims.update(retired=True)
    for position, question in enumerate(questions):
        _take_up(check, position, lineages.get(question["text"]) or uuid4(), question)


def _likeness(new: CheckedClaim, old: CheckedClaim) -> float:
    """Two statements of a text are two claims, however alike, and one is one however reworded."""
    likeness = SequenceMatcher(None, words(new.text), words(old.text)).ratio
    if not (new.span and old.span):
        return likeness()
    if new.span == old.span:
        return 1 + likeness()
    return likeness() if new.span[0] < old.span[1] and old.span[0] < new.span[1] else -1


def _lineages(
    check: Check, current: Sequence[CheckedClaim], wanted: Sequence[CheckedClaim]
) -> dict[str, UUID]:
    """Which claim each text continues: one with these very words, or else the most alike."""
    texts = [claim.text for claim in wanted]
    found: dict[str, UUID] = {}
    earlier = CheckedClaim.with_retired.filter(in_check=check, text__in=texts)
    pairs = list(earlier.order_by("retired", "-pk").values_list("text", "lineage"))
    likeness = {(new.text, old.lineage): _likeness(new, old) for new in wanted for old in current}
    # A check's only claim is that claim however it is reworded, even in another language.
    least = 0 if len(current) == len(texts) == 1 else LEAST_ALIKE
    ranked = sorted(likeness, key=lambda pair: -likeness[pair])
    for text, lineage in pairs + [pair for pair in ranked if likeness[pair] >= least]:
        if text not in found and lineage not in found.values():
            found[text] = lineage
    return found


def _take_up(check: Check, position: int, lineage: UUID, question: dict[str, Any]) -> None:
    """Make this claim current. If it was checked before, it comes back with its results."""
    earlier = CheckedClaim.with_retired.filter(in_check=check, outdated=False, **question)
    claim = earlier.order_by("pk").last() or CheckedClaim(in_check=check, **question)
    claim.position, claim.lineage, claim.retired = position, lineage, False
    claim.save()
    if claim.stage == CheckedClaim.Stage.DECIDED:
        carry_decisions(claim)
