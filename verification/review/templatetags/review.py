from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django import template
from django.forms.utils import flatatt
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import get_language

from verification.accounts.models import User
from verification.checks.display.page_lists import list_pages
from verification.checks.display.results import ClaimResult, PageResult
from verification.checks.display.verdict_text import FOCUS
from verification.checks.models import Check, CheckedClaim, StoredFlag
from verification.engine.claims.claim import Claim, Focus
from verification.engine.evidence.findings import Passage
from verification.engine.flags.flag import FlagKind
from verification.engine.retrieval.urls import host_of
from verification.flags.flag_text import KINDS
from verification.review.markup import as_markdown, direction_of, to_html
from verification.review.models import ClaimRating
from verification.review.quoting import to_the_point
from verification.review.scale import Rating

register = template.Library()


@register.filter
def flag_name(flag: StoredFlag) -> str:
    return str(KINDS[FlagKind(flag.kind)])


@register.simple_tag
def ratings_of(check: Check) -> dict[UUID, ClaimRating]:
    """What has been proposed or signed, by the lineage of its claim."""
    return {each.lineage: each for each in check.ratings.all()}


@register.inclusion_tag("review/rating_badge.html")
def rating_badge(ratings: Mapping[UUID, ClaimRating], claim: CheckedClaim) -> dict[str, Any]:
    return {"rated": ratings.get(claim.lineage)}


@register.inclusion_tag("review/focus.html")
def focus_note(claim: CheckedClaim | None, may_switch: bool = False) -> dict[str, Any]:
    """Beside "X said Y", which of the two the verdict and the rating are about."""
    if not (claim and (verdict := claim.answer.verdict) and verdict.attribution):
        return {}
    return {"claim": claim, "note": FOCUS[Focus(claim.focus)], "may_switch": may_switch}


@register.filter
def signed_ratings(check: Check) -> list[ClaimRating]:
    return [each for each in check.ratings.all() if each.label]


@register.filter
def tally(rated: Iterable[ClaimRating]) -> list[tuple[Rating, int]]:
    """Each rating that was signed, or else proposed, with how often. The commonest is first."""
    ratings = (each.rating or each.proposed_rating for each in rated)
    return Counter(filter(None, ratings)).most_common()


@register.filter
def alike(claims: Iterable[CheckedClaim]) -> list[tuple[CheckedClaim, int]]:
    """One of each group of claims that a list would show with the same badges, and their number."""
    groups = defaultdict(list)
    for claim in claims:
        is_stale = getattr(claim, "is_stale", False)
        groups[claim.outcome, claim.focus, claim.search_incomplete, is_stale].append(claim)
    return [(group[0], len(group)) for group in groups.values()]


@register.filter
def of_claim(by_lineage: Mapping[UUID, Any], rated: ClaimRating) -> Any:
    return by_lineage.get(rated.lineage)


@register.filter
def citable(claim: ClaimResult) -> list[tuple[PageResult, Sequence[Passage]]]:
    """The passages of the useful pages, grouped as the result page groups them."""
    return [
        (listed.page, passages)
        for listed in list_pages(claim).useful
        for passages in listed.passage_groups
    ]


@register.filter
def spans(passages: Sequence[Passage] | None, claim: CheckedClaim) -> str:
    """What Cite quotes of these passages."""
    quoted = to_the_point(passages or (), Claim(claim.said or claim.text, claim.language))
    return " ".join(f"{start}-{end}" for start, end in quoted)


@register.filter
def isolated(text: object, around: str) -> str:
    """Words within a line that runs `around`. They are set apart only if they run the other way."""
    attributes = direction_of(str(text), around)
    return format_html("<span{}>{}</span>", flatatt(attributes), text) if attributes else str(text)


@register.filter
def as_written(plain: str, around: str) -> str:
    """Paragraphs within a text that runs `around`."""
    return to_html(as_markdown(plain), {}, around)


@register.filter
def long_date(day: date | None) -> str:
    """As a newspaper prints it. Of Django's own formats, only the Spanish one does."""
    return date_format(day, "DATE_FORMAT" if get_language() == "es" else "j E Y") if day else ""


@register.filter
def site(url: str) -> str:
    return host_of(url).removeprefix("www.")


@register.inclusion_tag("review/corrected_by_others.html")
def corrected_by_others(user: User) -> dict[str, Any]:
    """Tells a first author of each correction under way that somebody else has started."""
    checks = Check.objects.filter(first_author=user).exclude(state=Check.State.SIGNED_OFF)
    return {"checks": checks.exclude(author=user).select_related("author").defer("input")}
