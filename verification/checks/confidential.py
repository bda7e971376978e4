"""A pasted draft or post, and withdrawn wordings of a claim, stay with the author and editors.

Colleagues and exports get the claims that stand in their place, until the author releases them.
"""

from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from verification.accounts.models import User
from verification.audit.models import TrailEntry
from verification.checks.access import in_charge
from verification.checks.display.results import CheckResult, load_result
from verification.checks.models import Check, CheckedClaim, StoredFlag, StoredPage
from verification.checks.models.claim import was_reworded
from verification.checks.store.page_rows import snapshots_of
from verification.checks.store.scrubbing import without_words
from verification.engine.claims.post_markup import is_post

_PUBLISHED = ("review.", "check.new_version", "text.erased")  # actions that hold no wording


@dataclass(frozen=True)
class Withheld:
    """What the trail of one check keeps from colleagues and exports."""

    snapshots: Sequence[str] = ()  # even a hash would confirm a guess at the words
    has_confidential_pages: bool = False
    current_claims: frozenset[int] | None = None  # None if no wording is withheld

    @classmethod
    def of(cls, check: Check) -> "Withheld":
        pages = list(check.pages.filter(confidential=True))
        if check.released or not has_private_words(check):
            return cls(snapshots_of(pages), bool(pages))
        draft = _draft_pages(check) if check.is_pasted else ()
        wordings = CheckedClaim.with_retired.filter(in_check=check)
        current = wordings.filter(text__in=check.claims.values("text"))
        return cls(
            snapshots_of([*pages, *draft]),
            bool(pages),
            frozenset(current.values_list("pk", flat=True)),
        )

    def hides_payload(self, entry: TrailEntry) -> bool:
        # A page can be made confidential after payloads have named it, so then none is shown.
        if self.has_confidential_pages:
            return True
        return not (
            self.current_claims is None
            or entry.action.startswith(_PUBLISHED)
            or entry.facts.get("claim") in self.current_claims
        )


def has_private_words(check: Check) -> bool:
    if check.is_pasted:
        return True
    # Beside its claim, a post or a forward may name whoever sent it.
    if not check.has_statements and is_post(check.input, check.language):
        return True
    if check.kind == Check.Kind.IMAGE and check.pages.articles().filter(confidential=True).exists():
        return True
    return was_reworded(check)


def result_for(user: User, check: Check, only: Collection[int] | None = None) -> CheckResult:
    return load_result(check, only=only) if in_charge(user, check) else public_result(check, only)


def public_result(check: Check, only: Collection[int] | None = None) -> CheckResult:
    result = load_result(check, confidential=False, only=only)
    if check.released or check.kind == Check.Kind.URL or not has_private_words(check):
        return result
    claims = [claim.stored.text for claim in result.claims]
    shown = copy(check)
    shown.input, shown.title, shown.input_withheld = "\n".join(claims), title_from(claims), True
    shown.claimant = check.public_claimant
    for claim in result.claims:
        claim.stored.speaker = ""
    exhibit = result.article if check.kind == Check.Kind.IMAGE else None
    return replace(result, check=shown, article=exhibit, flags=tuple(map(_unnamed, result.flags)))


def pages_for(user: User, check: Check) -> QuerySet[StoredPage]:
    pages = check.pages.all()
    if in_charge(user, check):
        return pages
    pages = pages.filter(confidential=False)
    if check.released:
        return pages
    pages = pages.exclude(claim__retired=True)
    return pages.exclude(pk__in=_draft_pages(check)) if check.is_pasted else pages


def title_from(claims: list[str]) -> str:
    """A draft's first line may be its most confidential."""
    return claims[0][:300] if claims else "…"


def _draft_pages(check: Check) -> QuerySet[StoredPage]:
    """The text, and the earlier pieces that were given for its byline, which name its writer."""
    return check.pages.filter(claim=None, earlier_than__claim=None)


def _unnamed(flag: StoredFlag) -> StoredFlag:
    """That a draft was flagged is known. Its title, its byline and the flagged words are not."""
    if flag.on_article:
        flag.page = StoredPage(pk=flag.page_id, in_check_id=flag.in_check_id)
        flag.packed_flag = without_words(flag)
    return flag
