"""Claims that give a share, a sum or a change which the page leaves to be worked out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from verification.engine.exact.cells import cells_for
from verification.engine.exact.claimed_comparisons import loosely
from verification.engine.exact.facts import Fact, Side, finding, judge
from verification.engine.exact.findings import Finding, Kind, Outcome
from verification.engine.exact.operands import figures_for
from verification.engine.exact.prose_figures import Stated
from verification.engine.exact.setting import ClaimOnPage
from verification.engine.exact.wording import Wording, terms_of
from verification.engine.text.quantities.dates import Day
from verification.engine.text.quantities.figures import COUNT, DATE, Figure
from verification.engine.text.quantities.values import Fit, fit
from verification.engine.text.terms import lexicon

_MULTIPLES = {"doubled": 2, "tripled": 3, "halved": 0.5}
_MOST_ADDED = 4
_LINK = 7  # terms between a part and its whole, at most


def check_share(case: ClaimOnPage) -> Finding | None:
    claim = case.claim
    shares = [figure for figure in claim.figures if figure.dimension == "percent"]
    for most in claim.find("most"):
        shares.append(Figure(most.start, most.stop, "percent", (50,), bound="over"))
    if not shares or claim.tagged("direction") or len({s.first for s in shares}) > 1:
        return None
    said = [index for index in claim.all if index not in terms_of(shares[0])]
    pairs = {
        (part.value, whole.value): (part, whole)
        for part, whole in _parts_and_wholes(case, shares[0], said)
        if 0 <= part.value < whole.value and whole.figure.dimension not in ("percent", "time")
    }
    if len(pairs) != 1:
        return None
    ((part, whole),) = pairs.values()
    share = 100 * part.value / whole.value
    return finding(judge(shares[0], share), Kind.SHARE, (part, whole), share)


def _parts_and_wholes(
    case: ClaimOnPage, share: Figure, said: list[int]
) -> Iterator[Sequence[Fact]]:
    claim, words = case.claim, case.claim.subject(said)
    # "40% of the women" and "40% of Ostmere" divide one cell by different totals.
    backwards = lexicon(claim.language).postpositions
    whole_of = (
        range(share.first - _LINK, share.first)
        if backwards
        else range(share.stop, share.stop + _LINK)
    )
    named = claim.subject(index for index in said if index in whole_of)
    for table in case.tables:
        parts = table.cells(Side(words, claim.days()), frozenset())
        if len(parts) == 1 and words <= parts[0].words | table.about:
            yield from (
                (parts[0], total) for total in table.totals(parts[0]) if total.words <= named
            )
    given = [f for f in claim.amounts if f.first in said]
    amounts = [fact for fact in case.stated if fact.figure.dimension != DATE]
    for part in amounts:
        alike = [
            f for f in amounts if f.figure.dimension == part.figure.dimension and f is not part
        ]
        for whole in filter(None, [_whole_of(case, part, alike, given)]):
            found = part.words | whole.words
            narrowed = {
                t.tags.get("subgroup")
                for f in (part, whole)
                for t in f.sentence.terms[f.terms.start : f.terms.stop]
            }
            if (
                narrowed <= {None, *(term.tags.get("subgroup") for term in claim.terms)}
                and case.is_timely(claim.days(), part.days or whole.days)
                and case.is_retold(said, found)
                and case.is_borne_out(said, [part.span], 0.6)
                and not _is_of_another(case, part, whole, alike)
            ):
                yield part, whole


def _whole_of(
    case: ClaimOnPage, part: Stated, others: list[Stated], given: list[Figure]
) -> Stated | None:
    """The figure that this one is said to be a part of, by the page or else by the claim."""
    sentence, backwards = part.sentence, lexicon(case.page.language).postpositions
    before = [f for f in others if f.span < part.span]
    after = [f for f in others if f.span > part.span and f.sentence is sentence]
    for whole in [f for f in before[-1:] if f.sentence is sentence] if backwards else after[:1]:
        first, second = sorted((part.figure, whole.figure), key=lambda figure: figure.first)
        between = range(first.stop, second.first)
        near = len(between) <= _LINK and not sentence.tagged("pause", between)
        if near and sentence.find("out_of", between[:3]) and not sentence.tagged("direction"):
            return whole
    larger = [f for f in before if f.value > part.value and part.span[0] - f.span[1] < 400]
    opens = larger and larger[-1].sentence is sentence and sentence.find("out_of", range(1))
    if larger and (opens or sentence.find("of_them", range(part.figure.stop + 2))):
        return larger[-1]

    def is_given(fact: Stated) -> bool:
        alike = (figure for figure in given if figure.dimension == fact.figure.dimension)
        return any(fit(figure, fact.figure) is Fit.SAME for figure in alike)

    # The claim gives the whole, and the page goes on to "34 of them".
    counts_them = sentence.find("out_of", range(part.figure.stop, part.figure.stop + 1))
    wholes = [fact for fact in others if is_given(fact) and counts_them and not is_given(part)]
    return max(wholes, key=lambda f: len(f.words & case.claim.subject()), default=None)


def _is_of_another(case: ClaimOnPage, part: Stated, whole: Stated, others: list[Stated]) -> bool:
    """Whether the claim is about the whole alone, or about a part that stands beside this one."""
    words = case.claim.subject()
    own = words & part.words - whole.words
    linked = part.sentence is whole.sentence and not part.sentence.tagged(
        "pause", range(*sorted((part.figure.first, whole.figure.first)))
    )
    rivals = (f for f in others if f is not whole and f.sentence is part.sentence)
    return not (own or linked) or any(len(words & f.words - whole.words) > len(own) for f in rivals)


def check_sum(case: ClaimOnPage) -> Finding | None:
    claim = case.claim
    amounts = claim.amounts
    cues, joins = claim.find("together"), claim.find("and")
    if len(amounts) != 1 or not cues or len(joins) != 1 or claim.tagged("direction"):
        return None
    spent = {*terms_of(amounts[0])}.union(*cues)
    said = [index for index in claim.all if index not in spent]
    ends = [index for index in said if index < joins[0][0] and claim.terms[index].word == ","]
    sides = [
        claim.item_beside([i for i in reversed(said) if i < end]) for end in [*ends, joins[0][0]]
    ]
    sides.append(claim.item_beside([index for index in said if index >= joins[0][0]]))
    if not all(sides) or len(sides) > _MOST_ADDED or not (found := figures_for(case, sides, said)):
        return None
    facts, sure = found
    total = sum(fact.value for fact in facts)
    outcome = (
        judge(amounts[0], total) if facts[0].figure.dimension == amounts[0].dimension else None
    )
    if not sure and (outcome is Outcome.CONTRADICTS or amounts[0].bound):
        return None
    return finding(outcome, Kind.SUM, facts, total / facts[0].figure.size)


def check_change(case: ClaimOnPage) -> Finding | None:
    claim = case.claim
    multiples = [(terms, times) for name, times in _MULTIPLES.items() for terms in claim.find(name)]
    turns = {claim.terms[index].tags["direction"] for index in claim.tagged("direction")}
    amounts = [f for f in claim.amounts if not _is_an_end(claim, f)]
    if multiples and all(
        figure.first <= multiples[0][0][-1] < figure.stop + 2 for figure in amounts
    ):
        (terms, times), *_ = multiples
        bound = claim.terms[max(terms[0] - 1, 0)].tags.get("bound", "")
        amounts = [Figure(terms.start, terms.stop, "times", (max(times, 1 / times),), bound=bound)]
        turns = {"up" if times > 1 else "down"}
    if len(turns) != 1 or len(amounts) > 1:
        return None
    spent = {*claim.tagged("direction")}.union(*map(terms_of, amounts), *(t for t, _ in multiples))
    ends = _ends(case, [index for index in claim.all if index not in spent], by_prose=bool(amounts))
    if not ends or min(fact.value for fact in ends) <= 0:
        return None
    old, new = ends
    change, size = 100 * (new.value - old.value) / old.value, old.figure.size
    small, large = sorted(ends, key=lambda fact: fact.value)
    if not change or (change > 0) != (turns == {"up"}):
        return finding(Outcome.CONTRADICTS, Kind.CHANGE, ends, change)
    if not amounts:
        return finding(Outcome.CONFIRMS, Kind.CHANGE, ends, change)
    (claimed,), gap, dimension = amounts, large.value - small.value, old.figure.dimension
    if claimed.dimension == "times":
        times = large.value / small.value
        return finding(judge(loosely(claimed), times), Kind.MULTIPLE, (large, small), times)
    in_points = dimension == "percent" and claimed.dimension in ("points", COUNT)
    if in_points or claimed.dimension == dimension:
        outcome = judge(claimed, gap)
        # A rise "by 2%" in a percentage may be meant in points, or not.
        if in_points or dimension != "percent" or outcome is not Outcome.CONTRADICTS:
            return finding(outcome, Kind.DIFFERENCE, (large, small), gap / size)
    outcome = judge(claimed, abs(change)) if claimed.dimension == "percent" else None
    return finding(outcome, Kind.CHANGE, ends, change)


def _is_an_end(claim: Wording, figure: Figure) -> bool:
    """Whether the claim gives the figure as where a change began or ended, and not as its size."""
    role = next(s.role for s in claim.statements if s.figure.first == figure.first)
    return role in ("from", "to")


def _ends(case: ClaimOnPage, said: list[int], *, by_prose: bool) -> Sequence[Fact] | None:
    """The figures before and after the change."""
    claim, words = case.claim, case.claim.subject(said)
    days = sorted(claim.days())
    if len(days) == 1 and not days[0].month and not claim.find("since"):
        days.insert(0, Day(days[0].year - 1))
    given = [f for f in claim.amounts if f.first in said]

    def has_given(ends: Sequence[Fact]) -> bool:
        return all(any(fit(g, end.figure) is Fit.SAME for end in ends) for g in given)

    cells = (
        cells_for(case, [Side(words, (day,)) for day in days], words) if len(days) == 2 else None
    )
    if cells or not by_prose:
        return cells if cells and has_given(cells) else None
    found = [
        ends
        for ends in _changes(case.stated)
        if has_given(ends)
        and case.is_retold(said, ends[0].words | ends[1].words)
        and case.is_borne_out(said, [ends[0].span], 0.6)
        and _spans(case, ends, days)
    ]
    return found[0] if len({(old.value, new.value) for old, new in found}) == 1 else None


def _changes(facts: Sequence[Stated]) -> Iterator[tuple[Stated, Stated]]:
    """Two figures for one thing in one sentence, the earlier first."""
    for dimension in {fact.figure.dimension for fact in facts} - {DATE}:
        for a, b in pairwise(fact for fact in facts if fact.figure.dimension == dimension):
            if a.sentence is not b.sentence:
                continue
            timed = (
                a.sentence.tagged("direction") or a.sentence.tagged("period") or a.days != b.days
            )
            if a.is_start != b.is_start and timed:
                yield (a, b) if a.is_start else (b, a)
            elif a.days and b.days and a.days[0].contradicts(b.days[0]) and b.words <= a.words:
                yield (a, b) if a.days < b.days else (b, a)


def _spans(case: ClaimOnPage, ends: tuple[Stated, Stated], days: list[Day]) -> bool:
    """Whether the page's change is over the period that the claim gives."""
    (old, new), sentence = ends, ends[0].sentence
    if len(days) == 2 and old.days and old.days != new.days:
        return case.is_timely(days[:1], old.days) and case.is_timely(days[1:], new.days)
    return case.is_timely(case.claim.days(), sentence.days())
