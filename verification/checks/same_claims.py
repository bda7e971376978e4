"""Which shared drafts are about the same claim. A draft that is not shared is never looked at.

The web process has no encoder, so it goes by words. `run/overlaps.py` adds what the matching
model finds.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Case, Q, QuerySet, Value, When

from verification.accounts.models import User
from verification.checks.models import Check, CheckedClaim, Overlap
from verification.checks.models.check import CheckQuerySet, shared_with, worked_on_by
from verification.checks.store.scrubbing import NO_WORDS
from verification.engine.matching.fact_checks import plain
from verification.engine.text.words import keywords

MAX_SHOWN = 5
SHORTLIST = 20  # checks
_MAX_TERMS = 24
_LEAST_COMMON = 3  # keywords, and at least half of each claim's on average


def others_drafts(user: User) -> CheckQuerySet:
    return Check.objects.filter(shared_with(user)).exclude(worked_on_by(user))


def on_same_url(user: User, url: str) -> list[CheckedClaim]:
    drafts = others_drafts(user).filter(kind=Check.Kind.URL, input=url)
    return _one_a_check(claims_of(drafts[:MAX_SHOWN].values_list("pk", flat=True)))


def on_same_words(user: User, text: str, language: str) -> list[CheckedClaim]:
    return _one_a_check(_alike([_terms(text, language)], others_drafts(user)))


def on_same_claims(user: User, check: Check) -> list[CheckedClaim]:
    drafts = others_drafts(user).exclude(pk=check.pk)
    overlaps = Overlap.objects.filter(claim__in=check.claims.all(), shared__in_check__in=drafts)
    matched = _with_authors().filter(pk__in=overlaps.values("shared"))
    asked = [_terms(*claim) for claim in check.claims.values_list("text", "language")]
    return _one_a_check([*matched, *_alike(asked, drafts)])


def likeliest(terms: Iterable[str], drafts: QuerySet[Check]) -> list[UUID]:
    """The ids of the drafts that hold most of these keywords."""
    if not drafts.exists():  # the query below is slow to build
        return []
    commonest = [term for term, _count in Counter(terms).most_common(_MAX_TERMS)]
    # A stem may end in a letter that its word lacks, as "citi" does.
    found = (Q(search_text__contains=term[:-1] if len(term) > 3 else term) for term in commonest)
    held: Any = sum((Case(When(one, then=1), default=0) for one in found), Value(0))
    best = drafts.annotate(held=held).filter(held__gt=0).order_by("-held", "-created_at")
    return list(best.values_list("pk", flat=True)[:SHORTLIST])


def claims_of(check_ids: Iterable[UUID]) -> list[CheckedClaim]:
    return list(_with_authors().filter(in_check__in=list(check_ids)))


def _with_authors() -> QuerySet[CheckedClaim]:
    shown = (
        "text",
        "language",
        "lineage",
        "in_check__kind",
        "in_check__state",
        "in_check__created_at",
    )
    claims = CheckedClaim.objects.exclude(text=NO_WORDS).select_related("in_check__author")
    return claims.only(*shown, "in_check__author__username").order_by("-in_check__created_at")


def _terms(text: str, language: str) -> set[str]:
    return set(keywords(plain(text), language))


def _alike(asked: Sequence[set[str]], drafts: CheckQuerySet) -> list[CheckedClaim]:
    claims = claims_of(likeliest((term for own in asked for term in sorted(own)), drafts))
    theirs = ((claim, _terms(claim.text, claim.language)) for claim in claims)
    return [claim for claim, terms in theirs if any(_are_alike(own, terms) for own in asked)]


def _are_alike(own: set[str], theirs: set[str]) -> bool:
    common = len(own & theirs)
    enough = common >= _LEAST_COMMON and 4 * common >= len(own) + len(theirs)
    return enough or (own == theirs and common > 0)


def _one_a_check(claims: Sequence[CheckedClaim]) -> list[CheckedClaim]:
    first: dict[UUID, CheckedClaim] = {}
    for claim in claims:
        first.setdefault(claim.in_check_id, claim)
    return list(first.values())[:MAX_SHOWN]
