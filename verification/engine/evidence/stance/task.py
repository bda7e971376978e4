"""The task `stance`: what a text says of a claim, judged by its best passage."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from verification.engine.evidence import estimators
from verification.engine.evidence.documents import Document
from verification.engine.evidence.findings import PassageNote, Stance
from verification.engine.evidence.grouped import ClaimRecord, Features, GroupedTask
from verification.engine.evidence.relevance import Relevance
from verification.engine.evidence.stance.features import GROUPS
from verification.engine.evidence.stance.guards import grounded, objection
from verification.engine.evidence.stance.reading import Reading, read_passages
from verification.engine.evidence.subject import Subject
from verification.engine.learning.heads import Array, Matrix
from verification.engine.learning.model import MAIN, Model
from verification.engine.learning.records import Answer, Case
from verification.engine.learning.task import Recipe
from verification.engine.tools import Tools

STANCES = (Stance.SUPPORTS, Stance.REFUTES, Stance.NEUTRAL)
# Not features. For each side: whether no guard objects, and whether it also has grounds.
_FIT = "fit"
_ALLOWED = "allowed"
_BATCH = 32
_VECTOR_TRUST = 0.08  # shrinks the vector's 768 values, which would else drown the other features
_NEUTRAL_WEIGHT = 1.25  # most passages in a check are neutral


class StanceRecord(ClaimRecord):
    text: str
    label: Literal["supports", "refutes", "neutral"] | None = None


@dataclass(frozen=True, eq=False)
class Judgement:
    """Both arrays follow `STANCES`. `chances` has had the guards applied, and `leaning` has not."""

    chances: Array
    leaning: Array
    note: PassageNote | None = None

    @property
    def stance(self) -> Stance:
        return STANCES[self.chances.argmax()]


class StanceTask(GroupedTask[StanceRecord]):
    name = "stance"
    record_type = StanceRecord
    labels = tuple(stance.value for stance in STANCES)
    positive = Stance.SUPPORTS.value
    recipes = {
        "default": Recipe(
            "The NLI model's scores and vector, with closeness, names, figures and voice",
            ("entailment", "closeness", "names", "quantities", "voice", "vector"),
            estimators.linear_on_scaled,
        ),
        "plain": Recipe(
            "The NLI model's scores alone", ("entailment",), estimators.linear_on_scaled
        ),
    }

    def describe(
        self, records: Sequence[StanceRecord], groups: Sequence[str], tools: Tools
    ) -> Iterator[Features]:
        for start in range(0, len(records), _BATCH):
            excerpts = [
                Document(Subject.of(r.claim, r.lang), r.text, "", tools.encoders).excerpts[0]
                for r in records[start : start + _BATCH]
            ]
            for reading in read_passages(excerpts, Relevance(tools.encoders), tools):
                yield _describe(reading, groups)

    def prepare(
        self, model: Model, records: Sequence[StanceRecord], examples: Sequence[Features]
    ) -> Model:
        rows = super().matrix(model, examples)
        trust = [
            np.full(examples[0][group].shape[1], _VECTOR_TRUST if group == "vector" else 1)
            for group in model.card.groups
        ]
        scale = np.concatenate(trust) / np.maximum(rows.std(axis=0), 0.05)
        return replace(
            model, arrays={"centre": rows.mean(axis=0), "scale": scale.astype(np.float32)}
        )

    def matrix(self, model: Model, examples: Sequence[Features]) -> Matrix:
        return (super().matrix(model, examples) - model.arrays["centre"]) * model.arrays["scale"]

    def fit(
        self, model: Model, records: Sequence[StanceRecord], examples: Sequence[Features]
    ) -> Model:
        """A label that a guard would overrule is not learnt, such as refuting by another name."""
        kept = [
            at
            for at, record in enumerate(records)
            if record.label not in STANCES[:2]
            or examples[at][_FIT][0, self.labels.index(record.label)]
        ]
        return super().fit(model, [records[at] for at in kept], [examples[at] for at in kept])

    def row_weights(self, records: Sequence[StanceRecord]) -> Array:
        neutral = np.array([record.label == "neutral" for record in records])
        return np.asarray(self.balanced_weights(records) * np.where(neutral, _NEUTRAL_WEIGHT, 1))

    def answer(self, model: Model, examples: Sequence[Features]) -> list[list[Answer]]:
        return [
            [Answer(self.labels[row.argmax()], float(row[0]))]
            for row in self._chances(model, examples, MAIN)[0]
        ]

    def conclude(self, model: Model, cases: Sequence[Case], folds: Mapping[int, Model]) -> Model:
        """Keep each fold's head, so that the verdict can be fitted on out-of-fold stances."""
        held = {f"fold{fold}": fitted.heads[MAIN] for fold, fitted in folds.items()}
        return replace(model, heads={**model.heads, **held})

    def judge(self, readings: Sequence[Reading], model: Model, fold: int | None) -> list[Judgement]:
        """`fold` is that of a training claim, which the answering head must not have seen."""
        if not readings:
            return []
        head = f"fold{fold}" if f"fold{fold}" in model.heads else MAIN
        examples = [_describe(reading, model.card.groups) for reading in readings]
        judgements = []
        for reading, chances, leaning in zip(
            readings, *self._chances(model, examples, head), strict=True
        ):
            taken = STANCES[leaning.argmax()]
            note = None if taken is Stance.NEUTRAL else objection(reading, taken)
            judgements.append(Judgement(chances, leaning, note))
        return judgements

    def _chances(
        self, model: Model, examples: Sequence[Features], head: str
    ) -> tuple[Array, Array]:
        leaning = model.probabilities(self.matrix(model, examples), self.labels, head)
        sides = leaning[:, :2] * np.vstack([example[_ALLOWED] for example in examples])
        return np.column_stack([sides, 1 - sides.sum(axis=1)]).clip(0, 1), leaning


def _describe(reading: Reading, groups: Sequence[str]) -> Features:
    features = {group: np.array([GROUPS[group](reading)], dtype=np.float32) for group in groups}
    fit = [objection(reading, stance) is None for stance in STANCES[:2]]
    allowed = [ok and grounded(reading, stance) for ok, stance in zip(fit, STANCES, strict=False)]
    return features | {_FIT: np.array([fit]), _ALLOWED: np.array([allowed])}
