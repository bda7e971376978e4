"""Claims that compare two things: which came first, which has more, and by how much."""

from dataclasses import dataclass, replace
from datetime import date

from verification.engine.exact.facts import Fact, finding, judge
from verification.engine.exact.findings import Finding, Kind, Outcome
from verification.engine.exact.operands import figures_for
from verification.engine.exact.setting import ClaimOnPage
from verification.engine.exact.wording import Wording, terms_of
from verification.engine.text.quantities.dates import Day
from verification.engine.text.quantities.figures import COUNT, Figure
from verification.engine.text.quantities.values import Fit, fit
from verification.engine.text.terms import at, lexicon

_MINUTES_A_DAY = 1440
_OTHER_YEARS = {"=last_year", "=next_year", "=before"}
_HALF_A_YEAR = 6  # months


@dataclass(frozen=True)
class ClaimedComparison:
    """The sides and `said` are terms of the claim."""

    first: list[int]
    second: list[int]
    said: list[int]
    in_time: bool
    sign: int  # 1 if the first side is said to be greater or later, else -1
    margin: Figure | None


def read_comparisons(claim: Wording) -> list[ClaimedComparison]:
    """Each way in which the claim may be read: "before" need not be what it is about."""
    amounts = claim.amounts
    if len(amounts) > 1 or claim.find("together"):
        return []
    margin = amounts[0] if amounts else _one_unit(claim)
    measured = terms_of(margin) if margin else range(0)
    ways = [(pivot, -1, True) for pivot in claim.find("before")]
    ways += [(pivot, 1, True) for pivot in claim.find("after")]
    if margin and margin.dimension != "time":
        ways = []
    signs = {
        s
        for s, name in ((1, "more"), (-1, "less"))
        for t in claim.find(name)
        if t[0] not in measured
    }
    if margin and margin.dimension == "times":
        signs = signs or {1}
    if len(signs) == 1:
        ways += [(p, min(signs), False) for p in claim.find("than") if p[0] not in measured][-1:]
    spent = {*measured}.union(*(terms for name in ("more", "less") for terms in claim.find(name)))
    found = []
    for pivot, sign, in_time in ways:
        said = [index for index in claim.all if index not in spent and index not in pivot]
        second = [index for index in said if index >= pivot.stop]
        if lexicon(claim.language).postpositions:
            second = claim.item_beside([i for i in reversed(said) if i < pivot.start])
        first = [index for index in said if index not in second]
        if all(claim.subject(side) or claim.days(side) for side in (first, second)):
            found.append(ClaimedComparison(first, second, said, in_time, sign, margin))
    return found


def _one_unit(claim: Wording) -> Figure | None:
    """The margin in "a week after". Elsewhere, those words are a rate."""
    for pivot in claim.find("before") + claim.find("after"):
        term = at(claim.terms, pivot.start - 1)
        unit = lexicon(claim.language).phrases.get((term.word.rpartition(" ")[2],), {}).get("unit")
        if "rate" in term.tags and unit:
            dimension, size = unit.split()
            return Figure(pivot.start - 1, pivot.start, dimension, (float(size),), float(size))
    return None


def check_comparison(case: ClaimOnPage, asked: ClaimedComparison) -> Finding | None:
    found = figures_for(case, [asked.first, asked.second], asked.said, dates=asked.in_time)
    if not found:
        return None
    (first, second), sure = found
    result = (_order if asked.in_time else _amounts)(asked, first, second)
    # A margin that comes out right is no coincidence, though the page words things otherwise.
    bears_out = result and result.outcome is Outcome.CONFIRMS and asked.margin
    close = first.quoted == second.quoted or (asked.margin and not asked.margin.bound)
    return result if sure or (bears_out and close) else None


def _amounts(asked: ClaimedComparison, first: Fact, second: Fact) -> Finding | None:
    small, large = sorted((first, second), key=lambda fact: fact.value)
    gap, margin = large.value - small.value, asked.margin
    vague = first.figure.bound or second.figure.bound or first.figure.up_to or second.figure.up_to
    if not gap or (
        vague and fit(replace(large.figure, bound="about"), small.figure) is not Fit.OTHER
    ):
        return None
    difference = gap / large.figure.size
    if (large is first) != (asked.sign > 0):
        return finding(Outcome.CONTRADICTS, Kind.DIFFERENCE, (large, small), difference)
    if margin is None:
        return finding(Outcome.CONFIRMS, Kind.DIFFERENCE, (large, small), difference)
    dimension = large.figure.dimension
    if margin.dimension == "times" and small.value > 0:
        times = large.value / small.value
        return finding(judge(loosely(margin), times), Kind.MULTIPLE, (large, small), times)
    if margin.dimension == "percent" != dimension and second.value > 0:
        change = 100 * (first.value - second.value) / second.value
        return finding(judge(margin, abs(change)), Kind.CHANGE, (second, first), change)
    if margin.dimension == dimension or (
        dimension == "percent" and margin.dimension in ("points", COUNT)
    ):
        outcome = judge(margin, gap)
        # "10% more" than a percentage may also be meant as a tenth more.
        unclear = margin.dimension == "percent" and outcome is Outcome.CONTRADICTS
        return finding(None if unclear else outcome, Kind.DIFFERENCE, (large, small), difference)
    return None


def loosely(multiple: Figure) -> Figure:
    """Nobody means exactly 2.0 by "twice"."""
    return replace(multiple, bound=multiple.bound or "about", step=0.5)


def _order(asked: ClaimedComparison, first: Fact, second: Fact) -> Finding | None:
    if len(first.figure.days) > 1 or len(second.figure.days) > 1:
        return None  # 03/04/2020
    a, b = first.figure.days[0], second.figure.days[0]
    # Two days without a year are taken to be in one year, if they are close.
    close = a.day and b.day and not (a.year or b.year) and abs(a.month - b.month) < _HALF_A_YEAR
    if not (a.year and b.year) and (not close or (first.words | second.words) & _OTHER_YEARS):
        return None
    if not a.contradicts(b):
        return None
    facts, days = ((first, second) if a < b else (second, first)), _days_between(a, b)
    outcome: Outcome | None = (
        Outcome.CONFIRMS if (a < b) == (asked.sign < 0) else Outcome.CONTRADICTS
    )
    if asked.margin and outcome is Outcome.CONFIRMS:
        # Dates that are known to the month or the year leave that much doubt about the margin.
        doubt = 0 if a.day and b.day else 31 if a.month and b.month else 366
        minutes = (days if a.day and b.day else _days_between(*_coarse(a, b))) * _MINUTES_A_DAY
        margin = replace(asked.margin, bound=asked.margin.bound or "about")
        outcome = judge(margin, minutes)
        near = abs(minutes - margin.values[0]) < doubt * _MINUTES_A_DAY
        outcome = None if outcome is Outcome.CONTRADICTS and near else outcome
    return finding(outcome, Kind.ORDER, facts, days if asked.margin and a.day and b.day else None)


def _coarse(a: Day, b: Day) -> tuple[Day, Day]:
    parts = 2 if a.month and b.month else 1
    return Day(*a[:parts]), Day(*b[:parts])


def _days_between(a: Day, b: Day) -> int:
    first, second = (date(d.year or 2001, d.month or 1, 1).toordinal() + d.day for d in (a, b))
    return abs(first - second)
