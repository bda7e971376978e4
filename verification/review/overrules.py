"""How often people overrule each model."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import TruncDate
from django.utils.timezone import make_aware

from verification.checks.models import CheckedClaim, Correction, StoredPage
from verification.engine.flags.flag import FlagKind
from verification.engine.retrieval.results import PageStatus
from verification.review.models import ClaimRating, FlagDecision

_CORRECTED = {
    "pages": Correction.Kind.PAGE_LABEL,
    "passages": Correction.Kind.PASSAGE_LABEL,
    "stance": Correction.Kind.STANCE,
}


@dataclass(frozen=True)
class OverruleCount:
    task: str
    day: date
    language: str
    overruled: int
    answered: int


def overrulings(since: date) -> list[OverruleCount]:
    """Count by model, day and language. What a correction copies is counted once.

    Pages, passages and stance: claims with such a correction, of those that had a page to read.
    Verdict: ratings on the other side, of those where both took a side.
    Flags: those dismissed, of those that an editor decided.
    """
    start = make_aware(datetime.combine(since, time.min))
    claims = CheckedClaim.objects.filter(
        Exists(StoredPage.objects.filter(claim=OuterRef("pk"), status=PageStatus.READ)),
        stage=CheckedClaim.Stage.DECIDED,
        in_check__created_at__gte=start,
        in_check__is_example=False,
        in_check__next_version=None,
    )
    corrected = {
        task: Q(Exists(Correction.objects.filter(claim=OuterRef("pk"), kind=kind)))
        for task, kind in _CORRECTED.items()
    }
    signed_at = "in_check__review__signed_at"
    ratings = ClaimRating.objects.filter(
        in_check__review__signed_at__gte=start, verdict_held__isnull=False
    ).exclude(in_check__next_version__review__signed_at__isnull=False)
    tallies = [
        *_count(claims, "in_check__created_at", "language", corrected),
        *_count(ratings, signed_at, "claim__language", {"verdict": Q(verdict_held=False)}),
    ]
    dismissed = Q(outcome=FlagDecision.Outcome.DISMISSED)
    for kind in FlagKind:
        decisions = FlagDecision.objects.current().filter(at__gte=start, flag__kind=kind)
        tallies += _count(decisions, "at", "language", {kind.value: dismissed})
    return tallies


def _count(
    rows: QuerySet[Any], at: str, language: str, overruled: dict[str, Q]
) -> Iterator[OverruleCount]:
    groups = rows.order_by().annotate(day=TruncDate(at)).values("day", language)
    counts = {f"n_{task}": Count("pk", filter=test) for task, test in overruled.items()}
    for group in groups.annotate(answered=Count("pk"), **counts):
        for task in overruled:
            yield OverruleCount(
                task, group["day"], group[language], group[f"n_{task}"], group["answered"]
            )
