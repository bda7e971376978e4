"""One judgement a page on one statement: by a person, by an exact check, or by the readers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from verification.engine.evidence.documents import Excerpt
from verification.engine.evidence.findings import Mismatch, PassageNote, Stance
from verification.engine.evidence.found import FoundPage
from verification.engine.evidence.stance.signs import Signs
from verification.engine.exact.findings import Kind, Working
from verification.engine.learning.heads import Array

STANCES = (Stance.SUPPORTS, Stance.REFUTES, Stance.NEUTRAL)
DECISIVE = 0.55  # the chance at which a page is for or against
_NEAR = 0.35  # of the statement
_ELSEWHERE = (PassageNote.OTHER_SUBJECT, PassageNote.OTHER_EVENT)


class Judge(Enum):
    PERSON = auto()
    EXACT_CHECK = auto()
    READERS = auto()


@dataclass(frozen=True, eq=False)
class Judgement:
    """Both arrays follow `STANCES`. `leaning` is the view before any objection to it."""

    page: FoundPage
    excerpts: Sequence[Excerpt]  # what it rests on, the main passage first
    by: Judge
    chances: Array
    leaning: Array
    note: PassageNote | None = None
    mismatch: Mismatch | None = None
    working: Working | None = None
    signs: Signs | None = None

    @classmethod
    def certain(
        cls, page: FoundPage, excerpts: Sequence[Excerpt], by: Judge, stance: Stance
    ) -> "Judgement":
        chances = np.array([0.98 if stance is other else 0.01 for other in STANCES])
        return cls(page, excerpts, by, chances, chances)

    @property
    def stance(self) -> Stance:
        side = int(self.chances[:2].argmax())
        return STANCES[side] if self.chances[side] >= DECISIVE else Stance.NEUTRAL

    @property
    def confidence(self) -> float:
        """Of its stance."""
        strongest = float(self.chances[:2].max())
        return 1 - strongest if self.stance is Stance.NEUTRAL else strongest

    @property
    def counts(self) -> bool:
        """Whether it has a say in the verdict. A person's word has, whatever the site."""
        return self.page.counts or self.by is Judge.PERSON

    @property
    def is_doubt(self) -> bool:
        """Whether the page has the claim's quote, and calls it fake or hearsay."""
        return self.working is not None and self.working.kind is Kind.DOUBTED

    @property
    def orders_dates(self) -> bool:
        return self.working is not None and self.working.kind is Kind.ORDER

    @property
    def is_a_say(self) -> bool:
        """Whether it takes a side that can be told from its text. Without full stops and question
        marks, "did X die" and a list of headlines both read as statements."""
        if self.stance is Stance.SUPPORTS and self.signs and not self.page.reliable:
            return not self.signs.runs_on
        return self.stance is not Stance.NEUTRAL

    @property
    def coverage(self) -> float:
        """The share of the statement that its passages cover."""
        return self.signs.premise.coverage if self.signs else 1.0

    @property
    def is_near(self) -> bool:
        """Whether a journalist should read it, even if it takes no side."""
        about_it = self.coverage >= _NEAR and self.note not in _ELSEWHERE
        return about_it or self.stance is not Stance.NEUTRAL

    def set_aside(self, note: PassageNote) -> "Judgement":
        return replace(self, chances=np.array([0.0, 0.0, 1.0]), note=note)
