"""Have the readers judge the pages that neither a person nor an exact check has settled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from verification.engine.claims.scope import Scope
from verification.engine.evidence.findings import Mismatch, PassageNote, Stance
from verification.engine.evidence.found import Evidence, FoundPage
from verification.engine.evidence.judgements import Judge, Judgement
from verification.engine.evidence.premises import Coverage, Premise
from verification.engine.evidence.reading_order import first_to_read, is_worth_reading, next_to_read
from verification.engine.evidence.stance import cascade
from verification.engine.evidence.stance.guards import (
    has_other_source,
    lacks_speaker,
    never_names_speaker,
    repeats,
)
from verification.engine.evidence.stance.signs import Signs, names_in
from verification.engine.evidence.stance.task import StanceTask
from verification.engine.text.quantities.agreement import Agreement

_LEAST_COVERAGE = 0.12  # of the statement; a page that has less is not worth reading
_SAME_EVENT = 0.7  # of what the closest reliable page covers
_SECOND_LOOK = 0.7  # the chance that a side needs when it is not the first reading of a page


@dataclass(frozen=True, eq=False)
class PageToRead:
    page: FoundPage
    coverage: Coverage
    wanted: bool  # a journalist pointed at it, so it is read carefully in any case
    objection: Judgement | None  # it has the figure or the words, but not as the claim has them


def judge_by_readers(
    evidence: Evidence, pages: Sequence[PageToRead], fold: int | None, look_again: bool
) -> list[Judgement]:
    """With `look_again`, if no page takes a side, the closest reliable one is read once more."""
    firsts = [
        (page, premise)
        for page in pages
        if (best := page.coverage.best()) and (best.coverage >= _LEAST_COVERAGE or page.wanted)
        for premise in filter(None, (best, page.coverage.rival(best)))
    ]
    views: dict[PageToRead, Judgement] = {}
    for page, found in _read(evidence, firsts, fold):
        views[page] = _one_view(views[page], found) if page in views else found

    most = max((found.coverage for page, found in views.items() if page.page.reliable), default=0)
    views |= {p: f.set_aside(PassageNote.OTHER_EVENT) for p, f in views.items() if _beside(f, most)}

    closest = max(views, key=lambda page: views[page].coverage, default=None)
    silent = look_again and all(found.stance is Stance.NEUTRAL for found in views.values())
    if silent and closest and closest.page.reliable:
        views[closest] = _second_look(evidence, closest, views[closest], fold)
    return list(views.values())


def _beside(found: Judgement, best_coverage: float) -> bool:
    """The readers take a page about a similar event for a contradiction. It gives itself away by
    covering far less of the claim than a reliable page does, and by calling nothing untrue."""
    return (
        found.stance is Stance.REFUTES
        and found.coverage < _SAME_EVENT * best_coverage
        and not (found.signs and found.signs.adds("denial", found.signs.body))
    )


def _second_look(
    evidence: Evidence, page: PageToRead, first: Judgement, fold: int | None
) -> Judgement:
    if first.note or not first.signs:
        return first
    wanted = replace(page, wanted=True)
    others = [(wanted, premise) for premise in page.coverage.alternatives(first.signs.premise)]
    sided = [f for _, f in _read(evidence, others, fold) if f.stance is not Stance.NEUTRAL]
    best = max(sided, key=lambda found: found.confidence, default=first)
    agreed = len({found.stance for found in sided}) == 1
    return best if agreed and best.confidence >= _SECOND_LOOK else first


def _read(
    evidence: Evidence, premises: Sequence[tuple[PageToRead, Premise]], fold: int | None
) -> list[tuple[PageToRead, Judgement]]:
    """A judgement of each premise that reaches the careful reader."""
    tools = evidence.tools
    names = cache(lambda wording: names_in(wording, tools))
    pages = {
        Signs(
            premise, names(premise.document.subject), p.page.relevance, p.page.exact_text.published
        ): p
        for p, premise in premises
    }
    found = [signs for signs, page in pages.items() if page.wanted or is_worth_reading(signs)]
    cascade.read_quickly(found, tools.encoders)
    judged: dict[Signs, Judgement] = {}
    chosen = list(dict.fromkeys([*(s for s in found if pages[s].wanted), *first_to_read(found)]))
    while chosen:
        cascade.read_carefully(chosen, tools.encoders)
        views = StanceTask().weigh(chosen, tools.models["stance"], fold)
        for signs, view in zip(chosen, views, strict=True):
            page = pages[signs]
            read = Judgement(page.page, signs.premise.excerpts, Judge.READERS, *view, signs=signs)
            judged[signs] = _with_objections(read, signs, page, evidence.scope)
        chosen = next_to_read(found, list(judged.values()))
    return [(pages[signs], judged[signs]) for signs in found if signs in judged]


def _with_objections(found: Judgement, signs: Signs, page: PageToRead, scope: Scope) -> Judgement:
    if found.stance is not Stance.NEUTRAL and never_names_speaker(scope, signs):
        return found.set_aside(PassageNote.OTHER_SUBJECT)
    if found.stance is Stance.REFUTES and has_other_source(scope, signs):
        return found.set_aside(PassageNote.UNATTRIBUTED)
    if found.stance is not Stance.REFUTES:
        if page.objection:
            return page.objection
        if repeats(scope.claimant, signs):
            return found.set_aside(PassageNote.CLAIMANT)
        if found.stance is Stance.SUPPORTS and lacks_speaker(signs):
            return found.set_aside(PassageNote.UNATTRIBUTED)
    comparison = signs.comparison
    if comparison.agreement is Agreement.DIFFERS and found.stance is not Stance.SUPPORTS:
        return replace(found, mismatch=Mismatch(comparison.claimed, comparison.found))
    return found


def _one_view(best: Judgement, rival: Judgement) -> Judgement:
    """A page is never on both sides. `rival` is on its closest denial or doubt."""
    if {best.stance, rival.stance} == {Stance.SUPPORTS, Stance.REFUTES}:
        others = (e for e in rival.excerpts if not any(map(e.overlaps, best.excerpts)))
        return replace(best.set_aside(PassageNote.BOTH_SIDES), excerpts=[*best.excerpts, *others])
    takes_over = best.stance is Stance.NEUTRAL and rival.stance is Stance.REFUTES
    doubts = best.stance is Stance.NEUTRAL and not best.note and rival.note is PassageNote.UNPROVEN
    return rival if takes_over or doubts else best
