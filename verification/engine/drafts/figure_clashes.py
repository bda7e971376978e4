"""Two figures that one text gives for the same thing. In doubt, they are for different things."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from verification.engine.drafts.outline import Clash, Clashing, Span
from verification.engine.drafts.statements import Sentence
from verification.engine.text.quantities import stated_figures as amounts
from verification.engine.text.quantities.figures import COUNT, DATE
from verification.engine.text.quantities.subjects import (
    count_alike,
    other_meaning,
    other_setting,
    same_subject,
)
from verification.engine.text.quantities.values import Fit, fit, is_slip

_SECTION = 12  # sentences below a heading
_MOST_COMPARED = 40  # figures of one kind that follow a figure; more is a table
_MOST_FIGURES = 600  # of one kind
_FARTHEST = 100_000  # the ratio of two figures for one thing
_RETOLD = 3  # words that two sentences of the body must share


@dataclass(frozen=True)
class _Given:
    amount: amounts.StatedFigure
    among: amounts.TextStatements
    span: Span
    place: int  # of its sentence; the title's is -1
    is_heading: bool
    names: frozenset[str]


def clashing_figures(title: str, sentences: Sequence[Sentence], language: str) -> Iterator[Clash]:
    """`title` is given only if the text does not open with it."""
    kinds = defaultdict(list)
    for given in _figures(title, sentences, language):
        kinds[given.amount.figure.dimension].append(given)
    for alike in kinds.values():
        body = [given for given in alike if not given.is_heading][:_MOST_FIGURES]
        for at, one in enumerate(alike[:_MOST_FIGURES]):
            later = [g for g in alike[at + 1 : at + _MOST_COMPARED] if g.place != one.place]
            if one.is_heading and any(_bears_out(g, one) for g in body):
                continue
            rival = _under_heading(one, later) if one.is_heading else _retold(one, later)
            if rival:
                yield Clash(Clashing.FIGURES, one.span, rival.span, in_title=one.place < 0)


def _figures(title: str, sentences: Sequence[Sentence], language: str) -> Iterator[_Given]:
    for place, sentence in enumerate([Sentence(0, len(title), title, ()), *sentences], -1):
        start, heads = sentence.start, place < 0 or sentence.is_heading
        among = amounts.TextStatements(sentence.text, language)
        names = frozenset(name.text for name in sentence.names)
        for amount in among.statements:
            if amount.figure.dimension != amounts.DIRECTION and not amount.negated:
                span = start + amount.start, start + amount.end
                yield _Given(amount, among, span, place, heads, names)


def _agree(one: _Given, other: _Given) -> bool:
    return fit(one.amount.figure, other.amount.figure) is not Fit.OTHER


def _bears_out(given: _Given, heading: _Given) -> bool:
    """Any larger number is "at least 50", so such a figure must be of the same thing."""
    is_loose = given.amount.figure.bound in ("over", "at_least", "under", "at_most")
    is_other = is_loose and _shared(heading, given) < _RETOLD
    return not is_other and _agree(heading, given)


def _may_be_one_thing(one: _Given, other: _Given) -> bool:
    a, b = one.amount, other.amount
    return (
        not _agree(one, other)
        and (a.figure.dimension != COUNT or count_alike(a, b))
        and not other_meaning(a, b)
        and not other_setting(a, b)
        and not other.is_heading
        and (_is_misheard(one, other) or not _are_worlds_apart(one, other))
    )


def _are_worlds_apart(one: _Given, other: _Given) -> bool:
    """What a line cost and what a ticket costs. Million for billion is only a thousandfold."""
    values = [abs(value) for given in (one, other) for value in given.amount.figure.values]
    return bool(values) and max(values) > _FARTHEST * min(values) > 0


def _under_heading(heading: _Given, later: Sequence[_Given]) -> _Given | None:
    """A heading's figure stands nowhere in the text, which has another in its place."""
    if heading.amount.figure.dimension == DATE:
        return None
    below = [g for g in later if g.place <= heading.place + _SECTION]
    rivals = [given for given in below if _may_be_one_thing(heading, given)]
    for given in rivals:
        if _is_misheard(heading, given):
            return given
    closest = max(rivals, key=lambda given: _shared(heading, given), default=None)
    # Where the text has several, the heading may give their sum or their difference.
    is_alone = all(_agree(*pair) for pair in combinations(rivals, 2))
    return closest if closest and (is_alone or _shared(heading, closest) > 1) else None


def _shared(one: _Given, other: _Given) -> int:
    return len(one.among.words & other.amount.clause)


def _retold(one: _Given, later: Sequence[_Given]) -> _Given | None:
    """Two sentences say much the same, of the same people and time, but for the figure."""
    for other in later:
        a, b = one.amount, other.amount
        if (
            len(one.among.words & other.among.words) >= _RETOLD
            and _may_be_one_thing(one, other)
            and (one.names <= other.names or other.names <= one.names)
            and not (other_setting(a, b, strictly=True) or other_setting(b, a, strictly=True))
            and (a.figure.dimension != DATE or a.event)
            and not _states_too(one, other)
            and not _states_too(other, one)
            and same_subject(one.among, a, other.among, b)
            and same_subject(other.among, b, one.among, a)
        ):
            return other
    return None


def _states_too(one: _Given, other: _Given) -> bool:
    """Whether the other's sentence has this figure as well."""
    figure = one.amount.figure
    alike = (s.figure for s in other.among.statements if s.figure.dimension == figure.dimension)
    return any(fit(figure, found) is not Fit.OTHER for found in alike)


def _is_misheard(one: _Given, other: _Given) -> bool:
    """Fifteen and fifty, or 35 and 350."""
    a, b = one.amount.figure, other.amount.figure
    pairs = product(a.without_unit().values, b.without_unit().values)
    return is_slip(a, b) or any(13 <= min(p) <= 19 and max(p) == 10 * (min(p) - 10) for p in pairs)
