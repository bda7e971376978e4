"""A claim's figures, dates, rises and falls, compared by value with a passage's."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from itertools import product

from verification.engine.text.quantities.dates import Day
from verification.engine.text.quantities.figures import COUNT, DATE, Figure
from verification.engine.text.quantities.stated_figures import (
    DIRECTION,
    StatedFigure,
    TextStatements,
    read,
)
from verification.engine.text.quantities.subjects import (
    count_alike,
    other_meaning,
    other_setting,
    same_subject,
)
from verification.engine.text.quantities.values import Fit, fit
from verification.engine.text.terms import at

_MOST_STATEMENTS = 20  # of a claim; more is a table, not a claim
_YEARS = {"last_year": -1, "next_year": 1}
_FEW = 3
_UNSPECIFIC = 8  # words that say what a claim is about
_DISTINCTIVE = 20  # smaller counts coincide too often to agree without their noun


class Agreement(StrEnum):
    NONE = "none"  # the claim has no figure, or the passage gives none for the same thing
    AGREES = "agrees"
    DIFFERS = "differs"
    INCOMPARABLE = "incomparable"  # for another period or unit, or too loose to decide


@dataclass(frozen=True)
class FigureComparison:
    """`claimed` and `found` are the two figures as they are written."""

    agreement: Agreement = Agreement.NONE
    claimed: str = ""
    found: str = ""


@dataclass(frozen=True)
class _Match:
    agreement: Agreement
    claimed: StatedFigure
    found: StatedFigure


def compare_quantities(
    claim: str, claim_language: str, passage: str, passage_language: str
) -> FigureComparison:
    """One figure that differs outweighs any that agree, and so does one that decides nothing."""
    ours = read(claim, claim_language)
    if not ours.statements:
        return FigureComparison()
    theirs = read(passage, passage_language)
    matches = _matches(ours, theirs)
    foremost = max(map(_weight, ours.statements))
    same_amount = any(m.agreement is Agreement.AGREES and _is_amount(m.claimed) for m in matches)
    for agreement in (Agreement.DIFFERS, Agreement.INCOMPARABLE, Agreement.AGREES):
        for match in matches:
            beside = agreement is Agreement.AGREES and _weight(match.claimed) < foremost
            if match.agreement is agreement and not beside:
                # Another date with another amount is another period's figure, not a wrong date.
                dated = match.claimed.figure.dimension == DATE
                elsewhen = dated and not same_amount and states_amount(claim, claim_language)
                written = ours.written(match.claimed), theirs.written(match.found)
                return FigureComparison(Agreement.INCOMPARABLE if elsewhen else agreement, *written)
    return FigureComparison()


def states_amount(claim: str, language: str) -> bool:
    return any(map(_is_amount, read(claim, language).statements))


def align_quantities(claim: str, claim_language: str, passage: str, passage_language: str) -> str:
    """The passage, with each amount that agrees by value respelled as the claim spells it.

    The entailment model cannot do sums: it takes 0.24 billion for a denial of 240 million.
    """
    ours = read(claim, claim_language)
    if not ours.statements:
        return passage
    agreeing = {
        match.found.start: match
        for match in _matches(ours, read(passage, passage_language))
        if match.agreement is Agreement.AGREES
        and _is_close(match.claimed.figure, match.found.figure)
    }
    for _, match in sorted(agreeing.items(), reverse=True):
        start, end = match.found.start, match.found.end
        passage = passage[:start] + ours.written(match.claimed) + passage[end:]
    return passage


def unmatched_figures(
    claim: str,
    claim_language: str,
    passage: str,
    passage_language: str,
    published: date | None = None,
) -> list[str]:
    """The claim's amounts and dates, as written, that no figure of the passage bears out by value.

    News seldom names its own month or year, so the day it was `published` stands for those.
    """
    ours = read(claim, claim_language)
    claimed = [s for s in ours.statements[:_MOST_STATEMENTS] if s.figure.dimension != DIRECTION]
    if not claimed:
        return []
    theirs = read(passage, passage_language)
    found = theirs.statements
    days = [day for statement in found for day in statement.figure.days]
    if published:
        named = {term.tags.get("period") for term in theirs.terms}
        days += [Day(published.year + step) for period, step in _YEARS.items() if period in named]
        days.append(Day(published.year, published.month, published.day))
    return [
        ours.written(statement)
        for statement in claimed
        if not any(own.is_given_by(day) for own in statement.figure.days for day in days)
        and not any(_bears_out(statement, other) for other in found if _is_amount(other))
        and not _goes_without_saying(ours, statement, theirs)
    ]


def without_disputed_amounts(claim: str, passage: str, language: str) -> str:
    """What is left of a claim without the amounts that the passage does not bear out.

    It is empty if there are none, if the passage has every word that says what they measure, or
    if the claim says so much besides that no other story would come close to it.
    """
    ours, unmatched = read(claim, language), unmatched_figures(claim, language, passage, language)
    cuts = [(s.start, s.end) for s in ours.statements if _is_amount(s)]
    if not (cuts := [(start, end) for start, end in cuts if claim[start:end] in unmatched]):
        return ""
    cuts += [(term.start, term.end) for term in ours.terms if "merely" in term.tags]
    gone = {place for start, end in cuts for place in range(start, end)}
    rest = " ".join("".join(sign for place, sign in enumerate(claim) if place not in gone).split())
    words = read(rest, language).words
    return rest if len(words) <= _UNSPECIFIC and words - read(passage, language).words else ""


def _bears_out(claimed: StatedFigure, found: StatedFigure) -> bool:
    a, b = claimed.figure, found.figure
    if a.dimension == DATE or _agrees(claimed, found):
        return a.dimension != DATE
    if a.dimension != b.dimension:
        # One of the two may leave its unit unsaid, or give one that is not known here.
        if COUNT not in (a.dimension, b.dimension):
            return False
        a, b = a.without_unit(), b.without_unit()
    return _is_close(a, b) and fit(a, b) is Fit.SAME


def _is_close(claimed: Figure, found: Figure) -> bool:
    """Any large sum is "more than 500", and is not for that reason the sum that the claim means."""
    pairs = product(claimed.values, found.values)
    return any(abs(b) <= 2 * abs(a) <= 4 * abs(b) or claimed.up_to for a, b in pairs)


def _goes_without_saying(
    ours: TextStatements, claimed: StatedFigure, theirs: TextStatements
) -> bool:
    """A page need not count "two managers", nor name Nord Stream 2. It must not say otherwise."""
    figure, written = claimed.figure, ours.written(claimed)
    if figure.dimension != COUNT:
        return False
    if written.isalpha() and figure.values[0] <= _FEW:
        return not any(other.noun == claimed.noun for other in theirs.statements)
    name = at(ours.terms, figure.first - 1)
    in_a_name = name.start > 0 and ours.text[name.start].isupper() and len(written) <= 2
    return in_a_name and all(term.word != name.word for term in theirs.terms)


def _weight(statement: StatedFigure) -> int:
    """A shared year does not confirm a claim about a rise, nor a rise one about an amount."""
    return {DATE: 0, DIRECTION: 1}.get(statement.figure.dimension, 2)


def _is_amount(statement: StatedFigure) -> bool:
    return statement.figure.dimension not in (DATE, DIRECTION)


def _matches(ours: TextStatements, theirs: TextStatements) -> list[_Match]:
    claimed = sorted(ours.statements[:_MOST_STATEMENTS], key=_is_amount, reverse=True)
    agreeing = {s: [found for found in theirs.statements if _agrees(s, found)] for s in claimed}
    # A figure that bears out one part of the claim is no rival to another part.
    taken = {found.start for founds in agreeing.values() for found in founds}
    free = [found for found in theirs.statements if found.start not in taken]
    matches = []
    for statement in claimed:
        same = agreeing[statement]
        if statement.figure.dimension == DIRECTION:
            same = [found for found in same if same_subject(ours, statement, theirs, found)]
        if timely := [found for found in same if not other_setting(statement, found)]:
            matches += [_Match(Agreement.AGREES, statement, found) for found in timely]
        elif same:
            matches.append(_Match(Agreement.INCOMPARABLE, statement, same[0]))
        elif rival := _rival(ours, statement, theirs, free):
            matches.append(rival)
    return matches


def _agrees(claimed: StatedFigure, found: StatedFigure) -> bool:
    a, b = claimed.figure, found.figure
    if a.dimension == DIRECTION or b.dimension == DIRECTION:
        return a.dimension == b.dimension and claimed.direction == found.direction
    if a.dimension != b.dimension or fit(a, b) is not Fit.SAME:
        return False
    if a.dimension == DATE:
        return True
    if a.dimension == COUNT and other_meaning(claimed, found):
        return False
    equal = bool(set(a.values) & set(b.values))
    shared = claimed.clause & found.clause
    # Any large sum is "more than 5", and small counts coincide, so both need the same subject.
    loose = not equal and (a.bound not in ("", "about", "almost") or a.up_to is not None)
    if a.dimension != COUNT:
        return not loose or bool(shared)
    if loose:
        return count_alike(claimed, found)
    return bool(shared) or (equal and a.values[0] >= _DISTINCTIVE)


def _rival(
    ours: TextStatements, claimed: StatedFigure, theirs: TextStatements, free: list[StatedFigure]
) -> _Match | None:
    """The passage's figure for the same thing, if it gives one that does not agree."""
    dimension = claimed.figure.dimension
    rivals = [
        found
        for found in free
        if (found.figure.dimension == dimension or (_is_measure(claimed) and _is_measure(found)))
        and same_subject(ours, claimed, theirs, found)
    ]
    if not rivals:
        return None
    alike = [
        found
        for found in rivals
        if found.figure.dimension == dimension and not other_setting(claimed, found, strictly=True)
    ]
    contradicted = bool(alike) and all(_contradicts(claimed, found) for found in alike)
    if contradicted and _can_be_contradicted(ours, claimed) and _covers_period(theirs, claimed):
        nearest = max(alike, key=lambda found: len(found.clause & claimed.clause))
        return _Match(Agreement.DIFFERS, claimed, nearest)
    return _Match(Agreement.INCOMPARABLE, claimed, (alike or rivals)[0])


def _is_measure(statement: StatedFigure) -> bool:
    return _is_amount(statement) and statement.figure.dimension != COUNT


def _can_be_contradicted(ours: TextStatements, claimed: StatedFigure) -> bool:
    """A date that only says when an amount held, or when somebody won, may be one of many."""
    if claimed.figure.dimension != DATE or claimed.event:
        return True
    alone = all(statement.figure.dimension == DATE for statement in ours.statements)
    in_a_name = at(ours.terms, claimed.figure.first - 1).word == "the"  # the 1932 Grand Prix
    return alone and not in_a_name and not any("recurring" in term.tags for term in ours.terms)


def _covers_period(theirs: TextStatements, claimed: StatedFigure) -> bool:
    """A passage that never names the claim's year may be giving another year's figure."""
    if claimed.figure.dimension == DATE or claimed.event or not claimed.days:
        return True
    days = [day for statement in theirs.statements for day in statement.figure.days]
    return any(own.overlaps(day) for own in claimed.days for day in days)


def _contradicts(claimed: StatedFigure, found: StatedFigure) -> bool:
    if claimed.negated or found.negated:
        return False
    return claimed.figure.dimension == DIRECTION or fit(claimed.figure, found.figure) is Fit.OTHER
