"""Whether one figure bears out another, allowing for rounding and for words like "almost"."""

import math
from enum import Enum, auto
from itertools import product

from verification.engine.text.quantities.figures import DATE, Figure

_ROUNDING = 0.06  # the most that plain rounding is taken to move a figure
_HEDGED = 0.10  # the same, after "about"
_CLEARLY_OFF = 0.12
_CLEARLY_OFF_HEDGED = 0.25
_CONVERSION = 0.015  # miles and kilometres are seldom converted exactly
_REVISION = 0.025  # two honest counts of one thing often differ by this much
_SAME_DIGITS = 0.01  # in powers of ten
_FLOORS = ("over", "at_least")
_CEILINGS = ("under", "at_most")
_EXCLUSIVE = ({"over", "under"}, {"over", "almost"}, {"at_least", "under"}, {"over", "at_most"})


class Fit(Enum):
    SAME = auto()
    OPEN = auto()  # both could be right: "at least 20" and "50"
    OTHER = auto()


def fit(claimed: Figure, found: Figure) -> Fit:
    """How the figure that was found bears on the claimed one. Both have the same dimension."""
    if claimed.dimension == DATE:
        days = list(product(claimed.days, found.days))
        if any(a.overlaps(b) for a, b in days):
            return Fit.SAME
        return Fit.OTHER if all(a.contradicts(b) for a, b in days) else Fit.OPEN
    fits = {_fit(claimed, a, found, b) for a, b in product(claimed.values, found.values)}
    return next(outcome for outcome in Fit if outcome in fits)


def is_slip(claimed: Figure, found: Figure) -> bool:
    """Whether the two have much the same digits, and are a power of ten apart: 35 and 350."""
    powers = (math.log10(a / b) for a, b in product(claimed.values, found.values) if a * b > 0)
    return any(abs(power) > 0.5 and abs(power - round(power)) < _SAME_DIGITS for power in powers)


def _fit(claimed: Figure, a: float, found: Figure, b: float) -> Fit:
    near = _nearness(claimed, a, found, b)
    low, high = _interval(claimed, a)
    found_low, found_high = _interval(found, b)
    if low == high and found_low == found_high:
        return near
    if math.isclose(a, b):
        if {claimed.bound, found.bound} in _EXCLUSIVE:
            return Fit.OTHER
        if claimed.bound == "under" and not found.bound:
            return Fit.OPEN
        return Fit.SAME if claimed.up_to == found.up_to else Fit.OPEN
    if low <= found_low and found_high <= high:
        return Fit.SAME
    apart = found_high < low or high < found_low
    # A rounded figure just outside a limit may stand for one just inside it.
    if claimed.up_to is not None and b > a:
        near = _nearness(claimed, claimed.up_to, found, b)
    elif found.up_to is not None and a > b:
        near = _nearness(claimed, a, found, found.up_to)
    return Fit.OTHER if apart and near is Fit.OTHER else Fit.OPEN


def _interval(figure: Figure, value: float) -> tuple[float, float]:
    top = value if figure.up_to is None else figure.up_to
    return (
        -math.inf if figure.bound in _CEILINGS else value,
        math.inf if figure.bound in _FLOORS else top,
    )


def _nearness(claimed: Figure, a: float, found: Figure, b: float) -> Fit:
    if math.isclose(a, b):
        return Fit.SAME
    gap = abs(a - b)
    share = gap / max(abs(a), abs(b))
    ratio = math.log10(claimed.size / found.size)
    if share <= _CONVERSION and not math.isclose(ratio, round(ratio)):
        return Fit.SAME
    as_written = gap < max(claimed.step, found.step) * 0.4999
    if {claimed.bound, found.bound} & {"about", "almost"}:
        if share <= _HEDGED:
            return Fit.OPEN if claimed.bound == "almost" and b > a else Fit.SAME
        return Fit.OPEN if as_written or share <= _CLEARLY_OFF_HEDGED else Fit.OTHER
    if as_written or gap < max(_roundness(claimed, a), _roundness(found, b)) * 0.4999:
        if share <= _ROUNDING:
            return Fit.SAME
        if as_written or share <= _CLEARLY_OFF:
            return Fit.OPEN
    return Fit.OPEN if share <= _REVISION else Fit.OTHER


def _roundness(figure: Figure, value: float) -> float:
    """The place that a figure was probably rounded to: 1,000 for 85,000. Small counts are exact."""
    if figure.exact:
        return figure.step
    digits = str(round(abs(value) / figure.step))
    zeros = len(digits) - len(digits.rstrip("0"))
    return figure.step * 10.0**zeros if abs(value) >= 100 * figure.size else figure.step
