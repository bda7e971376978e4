"""How the desk is doing: its queue, speed and providers, and how often models are overruled."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import numpy as np
from django.conf import settings
from django.db.models import Count, Min, Q
from django.utils import timezone

from factcheck.models import Worker
from verification.accounts.models import Desk
from verification.checks.models import Check, CheckedClaim
from verification.checks.store.stage_results import SearchRecord
from verification.console import charts
from verification.console.provider_setup import WORKED
from verification.review import training_records
from verification.review.overrules import OverruleCount, overrulings

WEEKS = 12
TIMED_CHECKS = 500
RECENT_CLAIMS = 100


@dataclass(frozen=True)
class Load:
    waiting: int
    running: int
    waiting_since: datetime | None
    workers: int


@dataclass(frozen=True)
class Times:
    checks: int
    median: float
    nine_in_ten: float
    trend: charts.Chart  # each day's median


@dataclass(frozen=True)
class Health:
    provider: str
    searches: int
    worked: int
    last: SearchRecord | None


@dataclass(frozen=True)
class OverruleRate:
    overruled: int
    answered: int

    @classmethod
    def of(cls, tallies: Sequence[OverruleCount]) -> "OverruleRate":
        return cls(sum(t.overruled for t in tallies), sum(t.answered for t in tallies))

    @property
    def share(self) -> float | None:
        return self.overruled / self.answered if self.answered else None


@dataclass(frozen=True)
class Overruled:
    task: str
    whole: OverruleRate
    by_language: list[OverruleRate]  # in the order of `settings.LANGUAGES`
    trend: charts.Chart  # by week


def load() -> Load:
    queued = Q(status=Check.Status.QUEUED)
    counts = Check.objects.unfinished().aggregate(
        waiting=Count("pk", filter=queued),
        running=Count("pk", filter=~queued),
        # A corrected check is queued again, but has not been waiting since it was made.
        waiting_since=Min("created_at", filter=queued & Q(seconds=None)),
    )
    return Load(**counts, workers=Worker.objects.ready().count())


def times() -> Times | None:
    timed = Check.objects.filter(is_example=False).exclude(seconds=None)
    by_day: dict[date, list[float]] = defaultdict(list)
    for at, seconds in timed.values_list("created_at", "seconds")[:TIMED_CHECKS]:
        by_day[timezone.localdate(at)].append(seconds or 0)
    if not (every := [seconds for day in by_day.values() for seconds in day]):
        return None
    days = [timezone.localdate() - timedelta(days=back) for back in reversed(range(WEEKS + 2))]
    medians = [(str(day), float(np.median(by_day[day])) if by_day[day] else None) for day in days]
    median, slow = np.percentile(every, [50, 90])
    return Times(len(every), median, slow, charts.trend(medians, _highest(medians)))


def health() -> list[Health]:
    """From the searches of the latest claims, so that looking asks no provider anything."""
    claims = CheckedClaim.objects.filter(in_check__is_example=False).only("packed_retrieval")
    searches = defaultdict(list)
    for claim in claims.order_by("-pk")[:RECENT_CLAIMS]:
        for search in claim.retrieval.searches:
            searches[search.provider].append(search)
    return [
        Health(name, len(own), sum(s.status in WORKED for s in own), own[0] if own else None)
        for name, own in ((name, searches[name]) for name in Desk.current().provider_names)
    ]


def overruled() -> list[Overruled]:
    today = timezone.localdate()
    mondays = [_monday(today) - timedelta(weeks=back) for back in reversed(range(WEEKS))]
    tallies = overrulings(mondays[0])
    rows = []
    for task in training_records.TASKS:
        own = [tally for tally in tallies if tally.task == task]
        weeks = [
            (str(m), OverruleRate.of([t for t in own if _monday(t.day) == m]).share)
            for m in mondays
        ]
        languages = [[t for t in own if t.language == code] for code, _name in settings.LANGUAGES]
        trend = charts.trend(weeks, max(_highest(weeks), 0.2))
        rows.append(
            Overruled(
                task, OverruleRate.of(own), [OverruleRate.of(part) for part in languages], trend
            )
        )
    return rows


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _highest(values: Iterable[tuple[str, float | None]]) -> float:
    return max(value or 0 for _period, value in values)
