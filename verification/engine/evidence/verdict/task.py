"""The task `verdict`: the chance that a claim is true, and whether the evidence settles it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, Self

import numpy as np
from pydantic import BaseModel, model_validator

from verification.engine.baselines import checkthat
from verification.engine.claims.claim import Claim
from verification.engine.claims.core import core_claim
from verification.engine.claims.scope import Scope
from verification.engine.encoders.pretrained import READERS
from verification.engine.evidence import estimators
from verification.engine.evidence.findings import VerdictLabel
from verification.engine.evidence.found import Evidence
from verification.engine.evidence.grouped import ClaimRecord, Features, GroupedTask
from verification.engine.evidence.matcher import Matcher
from verification.engine.evidence.pages.records import PageRecord, read_pages
from verification.engine.evidence.verdict import features
from verification.engine.evidence.verdict.rules import (
    CALLED,
    Decision,
    Tally,
    decide,
    deciding_part,
)
from verification.engine.evidence.verdict.sides import Sides, find_sides
from verification.engine.evidence.verdict.track_record import count_verdicts
from verification.engine.languages import LANGUAGES
from verification.engine.learning import metrics
from verification.engine.learning.folds import fold_of
from verification.engine.learning.heads import Array, Matrix
from verification.engine.learning.model import Model
from verification.engine.learning.records import Answer, Case
from verification.engine.learning.task import Recipe
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools

Label = Literal["supported", "refuted", "conflicting", "insufficient"]
# Not features, but what `decide` needs beside the score.
_TALLIES = "tallies"
_WITHHELD = "withheld"
GROUPS = features.GROUPS | checkthat.VERDICT_GROUPS


class EvidenceRecord(BaseModel):
    url: str | None = None
    text: str | None = None


class VerdictRecord(ClaimRecord):
    """A line of a `verdict` data set, or of a `pages` one that gives the claim's truth."""

    evidence: list[EvidenceRecord] = []
    label: Label | None = None
    pages: list[PageRecord] = []
    verdict: Label | None = None

    @model_validator(mode="after")
    def _unknown_truth(self) -> Self:
        """A `pages` line whose truth is null is a sound line, with nothing to learn from."""
        if self.pages and not self.verdict:
            self.verdict = "insufficient"
        return self


class VerdictTask(GroupedTask[VerdictRecord]):
    name = "verdict"
    record_type = VerdictRecord
    labels = tuple(label.value for label in CALLED)
    positive = VerdictLabel.SUPPORTED.value
    feature_version = 3
    readers = READERS
    recipes = {
        "default": Recipe(
            "Stances of origins and signs of a rumour, into a linear model and trees",
            tuple(features.GROUPS),
            estimators.linear_and_trees,
        ),
        "paper": Recipe(
            "The paper's subtask D: gradient boosting",
            ("similarity", "relevant pages", "popularity", "sentiment"),
            estimators.boosted,
        ),
    }

    def golds(self, record: VerdictRecord) -> list[str | None]:
        """The score is learnt from true and false claims alone."""
        label = record.label or record.verdict
        return [label if label in CALLED else None]

    def describe(
        self, records: Sequence[VerdictRecord], groups: Sequence[str], tools: Tools
    ) -> Iterator[Features]:
        for record in records:
            listed = record.pages or [PageRecord(url=e.url, text=e.text) for e in record.evidence]
            language = record.lang or detect_language(record.claim)
            claim = Claim(core_claim(record.claim, language, tools), language)
            pages = read_pages(listed, record.folder, claim)
            fold = fold_of(self.fold_key(record)) if tools.out_of_fold else None
            yield describe_sides(find_sides(Evidence(Matcher(claim, tools), pages), fold), groups)

    def matrix(self, model: Model, examples: Sequence[Features]) -> Matrix:
        """A claim of several parts is learnt from the one with the least support."""
        weakest = [(e[_TALLIES][:, 0] - 10 * e[_TALLIES][:, 1]).argmin() for e in examples]
        rows = (super(VerdictTask, self).matrix(model, [example]) for example in examples)
        return np.array([parts[at] for parts, at in zip(rows, weakest, strict=True)])

    def row_weights(self, records: Sequence[VerdictRecord]) -> Array:
        return self.balanced_weights(records)

    def answer(self, model: Model, examples: Sequence[Features]) -> list[list[Answer]]:
        answers = []
        for example in examples:
            parts = self.decide_parts(model, example)
            label, p_true = parts[deciding_part(parts)]
            answers.append([Answer(str(example[_WITHHELD]) or label.value, p_true)])
        return answers

    def decide_parts(self, model: Model, example: Features) -> list[Decision]:
        scores = model.probabilities(super().matrix(model, [example]), [self.positive])[:, 0]
        tallies = (Tally(*row) for row in example[_TALLIES].tolist())
        return list(map(decide, scores.tolist(), tallies))

    def conclude(self, model: Model, cases: Sequence[Case], folds: Mapping[int, Model]) -> Model:
        return model.with_settings(track_record=count_verdicts(cases))

    def measure(self, cases: Sequence[Case]) -> dict[str, float]:
        """`macro_f1` forces true or false. `called` is the share that got such a verdict unforced,
        `right` the share of those that were right, and `false_supported` the share of false
        claims that were called supported."""
        golds, labels, scores = metrics.flatten(cases)
        if not len(golds):
            return {}
        called = np.isin(labels, CALLED)
        figures = {
            "macro_f1": metrics.macro_f1(golds, np.where(scores >= 0.5, *self.labels)),
            "called": float(called.mean()),
        }
        if (false := golds == VerdictLabel.REFUTED).any():
            figures["false_supported"] = float((labels[false] == self.positive).mean())
        return figures | (
            {"right": float((golds == labels)[called].mean())} if called.any() else {}
        )


def withheld(scope: Scope) -> VerdictLabel | None:
    """The label that stands in for a verdict where none may be given."""
    if scope.uncheckable:
        return VerdictLabel.NOT_CHECKABLE
    return None if scope.language in LANGUAGES else VerdictLabel.INSUFFICIENT


def describe_sides(parts: Sequence[Sides], groups: Sequence[str]) -> Features:
    """A row for each part of the claim."""
    found = {g: np.array([GROUPS[g](part) for part in parts], dtype=np.float32) for g in groups}
    label = withheld(parts[0].evidence.scope)
    return found | {
        _TALLIES: np.array([Tally.of(part) for part in parts]),
        _WITHHELD: np.array(label.value if label else ""),
    }
