"""Whether two figures are said of the same thing, at the same time.

A yes lets a figure refute a claim, so every rule here leans towards no.
"""

from verification.engine.text.names.sounds import skeleton
from verification.engine.text.quantities.figures import COUNT, DATE
from verification.engine.text.quantities.stated_figures import (
    DIRECTION,
    SHARED,
    StatedFigure,
    TextStatements,
)
from verification.engine.text.quantities.values import is_slip

_COVERED = 0.5  # the share of the claim's words that the passage must have
_WELL_COVERED = 0.8
_VAGUE = frozenset({f"{SHARED}people"})
_NEAR = 3  # words
_SLIPPED = 3  # shared words that tie a figure to one with the same digits
_RETOLD = 4  # shared words that tie it to any figure in the same unit


def same_subject(
    ours: TextStatements, claimed: StatedFigure, theirs: TextStatements, found: StatedFigure
) -> bool:
    dimension = claimed.figure.dimension
    if dimension == COUNT and not count_alike(claimed, found):
        return False
    if dimension == DATE and claimed.event != found.event:
        return False
    if other_meaning(claimed, found):
        return False
    meanings = _meanings(claimed.clause)
    if ours.language != theirs.language:
        return bool(meanings) and meanings <= found.clause and _share_a_name(ours, theirs)
    tied = len(ours.words & found.sentence) > 1 and len(ours.words & theirs.words) >= _SLIPPED
    if tied and is_slip(claimed.figure, found.figure):
        return True
    if not claimed.clause or _share(ours.words, theirs.words) < _COVERED:
        return False
    if _retells(claimed, found):
        return True
    if dimension == DATE:
        needed = _COVERED if claimed.event else _WELL_COVERED
        return _share(claimed.clause, found.clause) >= needed
    if dimension == DIRECTION:
        return (
            _anchors(claimed) <= found.clause and _share(claimed.clause, found.clause) >= _COVERED
        )
    # With some of the claim's words gone and a new one beside the figure, the subject has moved.
    if dimension != COUNT and claimed.clause - found.clause and _anchors(found) - ours.words:
        return False
    near = {*found.before[:_NEAR], *found.after[:_NEAR]}
    return _anchors(claimed) <= found.sentence and bool(claimed.clause & near)


def _retells(claimed: StatedFigure, found: StatedFigure) -> bool:
    """A long claim may name what is measured in its own words, and still be about this clause."""
    dimension = claimed.figure.dimension
    if dimension in (DIRECTION, "percent") or found.figure.dimension != dimension:
        return False
    shared = claimed.clause & found.clause
    return len(shared) >= _RETOLD and _share(claimed.clause, found.sentence) >= _COVERED


def other_meaning(claimed: StatedFigure, found: StatedFigure) -> bool:
    """Whether each is said of something that the other is not: killed and injured, say."""
    ours, theirs = _meanings(claimed.clause) - _VAGUE, _meanings(found.clause) - _VAGUE
    return bool(ours - found.clause and theirs - claimed.sentence)


def other_setting(claimed: StatedFigure, found: StatedFigure, *, strictly: bool = False) -> bool:
    """Whether the figures are for different periods or rates, or play different parts.

    `strictly`, it is enough that the passage narrows its figure in a way that the claim does not.
    """
    if claimed.figure.dimension == DATE:
        return strictly and claimed.role != found.role
    if claimed.days and found.days:
        if all(a.contradicts(b) for a in claimed.days for b in found.days):
            return True
    elif claimed.periods and found.periods and not claimed.periods & found.periods:
        return True
    if claimed.rate and found.rate and claimed.rate != found.rate:
        return True
    roles = {claimed.role, found.role}
    if roles in ({"by", "to"}, {"from", "to"}):
        return True
    if not strictly:
        return False
    dated_alone = bool(found.days) and not (claimed.days or claimed.periods or found.event)
    return (
        dated_alone
        or bool(found.periods - claimed.periods - {"this_year", "last_year", "this_month"})
        or (claimed.rate, claimed.subgroup) != (found.rate, found.subgroup)
        or (len(roles) == 2 and roles != {"", "to"} and not _both_changes(claimed, found))
    )


def _both_changes(claimed: StatedFigure, found: StatedFigure) -> bool:
    """In "a rise of 5%" the figure has no role, and is still the same as in "rose by 5%"."""
    return {claimed.role, found.role} == {"", "by"} and claimed.changes and found.changes


def count_alike(claimed: StatedFigure, found: StatedFigure) -> bool:
    if claimed.noun and found.noun:
        return claimed.noun in found.after[:2] or found.noun in claimed.after[:2]
    if found.noun and not claimed.noun and claimed.clause.issuperset(found.after[:2]):
        return True  # "The turkeys sold came to 5,000", and "9,000 turkeys were sold"
    # "A population of 5,000" and "injured 45" name what they count before the figure.
    named, found_named = (
        _meanings(frozenset({one.noun, *one.before[: 1 if one.noun else _NEAR]}))
        for one in (claimed, found)
    )
    return bool(named & found_named)


def _anchors(statement: StatedFigure) -> set[str]:
    """The words on either side of a figure, which say what it measures."""
    return {*statement.before[:1], *statement.after[:1]}


def _meanings(words: frozenset[str]) -> frozenset[str]:
    return frozenset(word for word in words if word.startswith(SHARED))


def _share(ours: frozenset[str], theirs: frozenset[str]) -> float:
    return len(ours & theirs) / len(ours) if ours else 0.0


def _share_a_name(ours: TextStatements, theirs: TextStatements) -> bool:
    """Across languages, a word that sounds the same in both is nearly always a name."""
    sounds, found = (
        {skeleton(term.word) for term in r.terms if not term.tags} for r in (ours, theirs)
    )
    return any(len(sound) >= 3 for sound in sounds & found)
