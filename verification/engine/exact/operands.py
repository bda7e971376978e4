"""A figure for each of the things that a claim compares or adds up, from a table or from prose."""

from collections.abc import Sequence
from itertools import product

from verification.engine.exact.cells import cells_for
from verification.engine.exact.facts import Fact, Side
from verification.engine.exact.prose_figures import Stated
from verification.engine.exact.setting import ClaimOnPage, names_of
from verification.engine.exact.speakers import is_full
from verification.engine.exact.wording import Wording
from verification.engine.text.names.mentions import missing_names
from verification.engine.text.quantities.figures import DATE

_MOST_CANDIDATES = 6  # for one side


def figures_for(
    case: ClaimOnPage, sides: Sequence[Sequence[int]], said: Sequence[int], *, dates: bool = False
) -> tuple[Sequence[Fact], bool] | None:
    """The figures, and whether the page surely says of each what the claim says.

    Each side is some of the claim's terms, and `said` are all those that the page must bear out.
    """
    claim, words = case.claim, case.claim.subject(said)
    days = [claim.days(terms) or claim.days(said) for terms in sides]
    asked = [Side(claim.subject(t), () if dates else d) for t, d in zip(sides, days, strict=True)]
    if any(len({day.year for day in side.days}) > 1 for side in asked):
        return None
    if cells := cells_for(case, asked, words, dates=dates):
        return cells, True
    parties = _parties(case, sides)
    # Without names, any word tells the sides apart that the title does not say of them all.
    title = Wording(case.page.title, claim.language).subject()
    own = [frozenset[str]().union(*names) for names in parties]
    own = own or [side.words - title or side.words for side in asked]
    asked = [side._replace(words=telling) for side, telling in zip(asked, own, strict=True)]
    facts = _best(case, asked, words, dates=dates)
    found = frozenset[str]().union(*(fact.words for fact in facts))
    if not facts or not all(name & found for names in parties for name in names):
        return None
    if not case.is_borne_out(said, [fact.span for fact in facts], 0.6):
        return None
    # Without names or dates, only one sentence with all the claim's words ties the figures to it.
    tied = parties or len(set(days)) > 1 or (words <= found and len({f.quoted for f in facts}) == 1)
    return facts, bool(tied) and case.is_retold(said, found) and _are_alike(
        case, facts, asked, words
    )


def _parties(case: ClaimOnPage, sides: Sequence[Sequence[int]]) -> list[list[frozenset[str]]]:
    """The names that may stand for each side, if all have one. Countries go with countries and
    full names with full names, so NATO is no party to "Sweden joined NATO before Finland"."""
    claim, named = case.claim, [case.names_in(terms) for terms in sides]
    lands = [[claim.subject([i]) for i in terms if claim.is_country(i)] for terms in sides]
    if lands[-1] and len(named[-1]) == 1:
        return lands if all(lands) else []
    if all(any(map(is_full, names)) for names in named):
        named = [list(filter(is_full, names)) for names in named]
    return [[case.words_of(name) for name in names] for names in named] if all(named) else []


def _best(
    case: ClaimOnPage, sides: list[Side], words: frozenset[str], *, dates: bool
) -> Sequence[Stated]:
    """The figures that have most of the claim's words, unless others have as many."""
    by_date = len({side.days for side in sides}) == len(sides)

    def candidates(side: Side) -> list[Stated]:
        found = [
            fact
            for fact in case.stated
            if (fact.figure.dimension == DATE) == dates
            and (by_date or side.words & fact.words)
            and case.is_timely(side.days, fact.days)
        ]
        return sorted(found, key=lambda fact: -len(words & fact.words))[:_MOST_CANDIDATES]

    def are_apart(facts: Sequence[Stated]) -> bool:
        distinct = len({fact.span for fact in facts}) == len(facts)
        comparable = len({fact.figure.dimension for fact in facts}) == 1
        timely = by_date or len({fact.days for fact in facts if fact.days}) < 2
        return distinct and comparable and timely and (by_date or all(_telling(sides, facts)))

    def score(facts: Sequence[Stated]) -> tuple[int, bool]:
        return sum(len(words & f.words) for f in facts), len({f.quoted for f in facts}) == 1

    choices = list(filter(are_apart, product(*map(candidates, sides))))
    top = max(map(score, choices), default=None)
    best = [facts for facts in choices if score(facts) == top]
    values = {tuple((f.figure.values, f.figure.days) for f in facts) for facts in best}
    return best[0] if len(values) == 1 else ()


def _telling(sides: list[Side], facts: Sequence[Stated]) -> list[frozenset[str]]:
    """The words of each side that its figure has, and no other side's."""
    return [
        (side.words & fact.words).difference(*(f.words for f in facts if f is not fact))
        for side, fact in zip(sides, facts, strict=True)
    ]


def _are_alike(
    case: ClaimOnPage, facts: Sequence[Stated], sides: list[Side], words: frozenset[str]
) -> bool:
    """Each clause must have the claim's verb or noun, or none at all: "and Sweden in 2024"."""
    telling = frozenset[str]().union(*_telling(sides, facts))
    found = [fact.words for fact in facts]
    wanted = (words - case.name_words - telling) & frozenset[str]().union(*found)
    usual = words | frozenset.intersection(*found)
    shared = [name for name in case.names if not case.words_of(name) & telling]
    language = case.page.language
    for fact in facts:
        if wanted - fact.words and fact.words - usual:
            return False
        # "Sweden joined the EU" is not about NATO, though the page may be.
        if missing_names(shared, fact.sentence.text, language):
            others = names_of(
                Wording(fact.sentence.written(fact.terms), language), case.names_model
            )
            if missing_names(others, case.claim.text, language):
                return False
    return bool(wanted or not (words - case.name_words - telling))
