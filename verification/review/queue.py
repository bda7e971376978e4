"""The checks that wait for an editor."""

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from verification.checks.models import Check, StoredFlag
from verification.checks.models.check import CheckQuerySet
from verification.engine.flags.flag import FlagState
from verification.review.models import ClaimRating

REASONS = {"sent": _("Sent to review"), "conflict": _("Conflicting"), "flagged": _("Flag raised")}


def undecided_flags() -> QuerySet[StoredFlag]:
    """Those on a submitted article. Flags on evidence hold nothing up."""
    return StoredFlag.objects.filter(state=FlagState.RAISED, page__claim=None, decision=None)


def _reasons() -> dict[str, Q]:
    undecided = Exists(undecided_flags().filter(in_check=OuterRef("pk")))
    return {
        "sent": Q(state=Check.State.IN_REVIEW),
        "conflict": Q(has_conflict=True) & (Q(review=None) | Q(review__sent_back=False)),
        "flagged": Q(article_flagged=True) & Q(undecided),
    }


def waiting(reason: str = "") -> CheckQuerySet:
    """Longest wait first. Each check has a true or false attribute for each of `REASONS`."""
    reasons = _reasons()
    wanted = reasons.get(reason) or Q(*reasons.values(), _connector=Q.OR)
    return (
        Check.objects.exclude(state=Check.State.SIGNED_OFF)
        .filter(wanted, is_example=False)
        .annotate(since=Coalesce("review__sent_at", "created_at"), **reasons)
        .prefetch_related(Prefetch("ratings", ClaimRating.objects.proposals(), "proposals"))
        .select_related("author", "review")
        .defer("input", "search_text", "review__summary", "review__reply")
        .order_by(F("since"), "pk")
    )


def count_by_reason(checks: QuerySet[Check]) -> dict[str, int]:
    counts = {f"n_{name}": Count("pk", filter=Q(**{name: True})) for name in REASONS}
    totals = checks.aggregate(n_all=Count("pk"), **counts)
    return {name.removeprefix("n_"): count for name, count in totals.items()}
