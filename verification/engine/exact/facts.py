"""A figure on a page, whether in a sentence or a cell, and how it bears on a claimed one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from verification.engine.exact.findings import Finding, Kind, Outcome, Span, Working
from verification.engine.text.quantities.dates import Day
from verification.engine.text.quantities.figures import Figure
from verification.engine.text.quantities.values import Fit, fit

_CLEARLY_OFF = 0.1  # a writer may round a worked-out figure by this much


@dataclass(frozen=True)
class Fact:
    figure: Figure
    span: Span
    quoted: tuple[Span, ...]  # its sentence; or its table's caption, headings and row
    words: frozenset[str]  # what it is said of
    days: tuple[Day, ...] = ()  # when it holds

    @property
    def value(self) -> float:
        return self.figure.values[0]


class Side(NamedTuple):
    """One of the things whose figures a claim compares or adds up."""

    words: frozenset[str]
    days: tuple[Day, ...] = ()


def judge(claimed: Figure, value: float) -> Outcome | None:
    """How a value that was worked out bears on the claimed figure, if clearly."""
    outcome = fit(
        claimed, replace(claimed, values=(value,), step=0, bound="", up_to=None, exact=True)
    )
    if outcome is Fit.SAME:
        return Outcome.CONFIRMS
    is_limit = claimed.bound not in ("", "about", "almost")
    far = abs(value - claimed.values[0]) > _CLEARLY_OFF * abs(value)
    return Outcome.CONTRADICTS if outcome is Fit.OTHER and (far or is_limit) else None


def finding(
    outcome: Outcome | None, kind: Kind, facts: Iterable[Fact], result: float | None = None
) -> Finding | None:
    facts = list(facts)
    spans = tuple(sorted({span for fact in facts for span in fact.quoted}))
    working = Working(kind, tuple(fact.span for fact in facts), result)
    return Finding(outcome, spans, working) if outcome else None
