"""What the three flags' learning tasks share: a state for each answer, and the scores behind it."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import ClassVar, Protocol, TypeVar

import numpy as np

from verification.engine.flags import thresholds
from verification.engine.flags.flag import Flag, FlagKind, FlagState, Rate, Reason, not_assessed
from verification.engine.flags.thresholds import HeldOut, OperatingPoint
from verification.engine.learning.model import Model
from verification.engine.learning.records import Answer, Case, Record
from verification.engine.learning.task import Task
from verification.engine.text.language import detect_language


class FlagExample(Protocol):
    @property
    def language(self) -> str: ...

    @property
    def obstacle(self) -> Reason | None:
        """Why no model could assess it, such as its length."""


R = TypeVar("R", bound=Record)
E = TypeVar("E", bound=FlagExample)


def language_of(record: Record, text: str) -> str:
    return record.lang.lower().replace("_", "-").partition("-")[0] or detect_language(text)


class FlagTask(Task[R, E]):
    kind: ClassVar[FlagKind]
    suspect: ClassVar[str]  # the label that should raise the flag

    def is_ordinary(self, record: R) -> bool:
        """Whether an innocent record is of the kind that false alarms are measured on."""
        return True

    @abstractmethod
    def suspicions(self, model: Model, examples: Sequence[E]) -> list[float]:
        """For each example, the probability of the suspect label."""

    def flag(self, model: Model, example: E, score: float, known: HeldOut | None = None) -> Flag:
        """The flag that a score gives. `known` stands in where the model has no held-out scores."""
        language = example.language
        known = thresholds.held_out(model).get(language, known)
        if example.obstacle or known is None:
            reason = example.obstacle or Reason.LANGUAGE_NOT_VALIDATED
            return not_assessed(self.kind, reason, language)
        point = known.at(language, thresholds.threshold_of(model))
        return Flag(
            self.kind,
            FlagState.RAISED if np.float32(score) > point.cut else FlagState.CLEAR,
            score=round(score, 4),
            language=language,
            cut=round(point.cut, 4),
            false_alarms=self.stated_false_alarms(point),
            caught=point.caught,
            adapted_since=bool(model.card.parent),
        )

    def stated_false_alarms(self, point: OperatingPoint) -> Rate:
        return point.false_alarms

    def answer(self, model: Model, examples: Sequence[E]) -> list[list[Answer]]:
        (other,) = set(self.labels) - {self.suspect}
        answers = []
        for example, suspicion in zip(examples, self.suspicions(model, examples), strict=True):
            flag = self.flag(model, example, suspicion)
            label = self.suspect if suspicion > 0.5 else other
            extra = {
                "state": flag.state.value,
                "reason": flag.reason and flag.reason.value,
                "language": flag.language,
            }
            answers.append([Answer(label, self.oriented(suspicion), extra)])
        return answers

    def oriented(self, score: float) -> float:
        """Turns a suspicion into the probability of the positive label, and back."""
        return score if self.positive == self.suspect else 1 - score

    def conclude(self, model: Model, cases: Sequence[Case], folds: Mapping[int, Model]) -> Model:
        return thresholds.keep_held_out(model, self.held_out(cases))

    def held_out(self, cases: Sequence[Case]) -> dict[str, HeldOut]:
        """By language, the suspicions of the cases that were long enough to assess."""
        ordinary: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        suspect: dict[str, list[float]] = defaultdict(list)
        for case in cases:
            (gold,), (answer,) = case.golds, case.answers
            if gold is None or answer.extra["reason"] in _UNREADABLE:
                continue
            language, score = answer.extra["language"], self.oriented(answer.score)
            if gold == self.suspect:
                suspect[language].append(score)
            elif self.is_ordinary(case.record):
                ordinary[language][case.record.data_set].append(score)
        return {
            language: HeldOut(tuple(map(np.array, parts.values())), np.array(suspect[language]))
            for language, parts in ordinary.items()
        }

    def measure(self, cases: Sequence[Case]) -> dict[str, float]:
        """Adds how often the flag is raised, once the model has cuts, which a fold's has not."""
        figures = super().measure(cases)
        rows = [(c.golds[0], c.answers[0].extra["state"]) for c in cases if c.golds[0] is not None]
        assessed = [state != FlagState.NOT_ASSESSED for _, state in rows]
        if any(assessed):
            figures["assessed"] = float(np.mean(assessed))
            for name, is_suspect in (("caught", True), ("false_alarms", False)):
                states = [state for gold, state in rows if (gold == self.suspect) == is_suspect]
                if states:
                    figures[name] = states.count(FlagState.RAISED) / len(states)
        return figures


_UNREADABLE = (Reason.TOO_SHORT, Reason.NO_KNOWN_WRITING, Reason.TOO_LITTLE_KNOWN_WRITING)
