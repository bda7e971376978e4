"""Who is for one statement and who is against it. Each origin counts once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from verification.engine.evidence.findings import PassageNote, Stance
from verification.engine.evidence.found import Evidence
from verification.engine.evidence.judgements import Judge, Judgement
from verification.engine.evidence.judging import judge
from verification.engine.evidence.short_texts import judge_together
from verification.engine.evidence.subject import Subject


@dataclass(frozen=True, eq=False)
class Sides:
    evidence: Evidence
    statement: Subject
    alone: Sequence[Judgement]  # of each page by itself
    together: Sequence[Judgement]  # of the short texts as one

    @cached_property
    def joined(self) -> bool:
        """Whether the short texts are taken as one: together they take a side that no page takes
        alone, and that only their own separate readings speak against."""
        if not self.together or (side := self.together[0].stance) is Stance.NEUTRAL:
            return False
        short = {found.page for found in self.together}
        # "About another event" only keeps a text from refuting, so it is nothing against support.
        harmless = (None, PassageNote.OTHER_EVENT if side is Stance.SUPPORTS else None)
        return not any(
            found.stance is side
            or found.working
            or (found.note not in harmless and found.page in short)
            or (found.stance is not Stance.NEUTRAL and found.page not in short)
            for found in self.alone
        )

    @cached_property
    def judgements(self) -> list[Judgement]:
        """One for each page. A page that supports the statement by itself always does."""
        # A scrap often seems to contradict what it only half tells, but never seems to state it.
        stating = (found for found in self.alone if found.stance is Stance.SUPPORTS)
        chosen = [*self.alone, *(self.together if self.joined else ()), *stating]
        return list({found.page: found for found in chosen}.values())

    @cached_property
    def counting(self) -> list[Judgement]:
        return [found for found in self.alone if found.counts]

    @cached_property
    def taken(self) -> list[Judgement]:
        """For each origin that takes a side, its firmest judgement; the firmest origin first.

        An origin whose pages disagree takes none, unless a person has said which.
        """
        by_origin: dict[int, list[Judgement]] = {}
        for found in sorted(self.judgements, key=_firmness, reverse=True):
            if found.counts and found.is_a_say:
                by_origin.setdefault(found.page.origin, []).append(found)
        return [
            first
            for first, *others in by_origin.values()
            if first.by is Judge.PERSON or all(o.stance is first.stance for o in others)
        ]

    def on(self, stance: Stance) -> list[Judgement]:
        return [found for found in self.taken if found.stance is stance]


def find_sides(evidence: Evidence, fold: int | None = None) -> list[Sides]:
    """For each part of the claim, or else for the whole of it."""
    return [
        Sides(evidence, one, judge(evidence, one, fold), judge_together(evidence, one, fold))
        for one in evidence.statements
    ]


def _firmness(found: Judgement) -> tuple[bool, bool, float]:
    return found.by is Judge.PERSON, found.page.reliable, found.confidence
