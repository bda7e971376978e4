"""A trained model: its card, its heads, and any arrays that its features need."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from pydantic import BaseModel

from verification.engine.learning.folds import FOLDS
from verification.engine.learning.heads import Array, Head, Matrix

MAIN = "main"
# Some files hold what they learnt from corrections apart from their heads, as a
# (features + 1, classes) array that is added to the main head's log-probabilities.
ADJUSTMENT = "adjustment"


def fold_head(fold: int | None) -> str:
    """The name under which a task may keep the main head as fitted without this fold."""
    return MAIN if fold is None else f"fold{fold}"


_MAIN_HEADS = {fold_head(fold) for fold in (None, *range(FOLDS))}


class TrainingSet(BaseModel, frozen=True):
    name: str
    records: int
    terms: str = ""  # who made it, and on what terms it may be used


class Measurement(BaseModel, frozen=True):
    """A measured value and its 95% interval."""

    value: float
    low: float
    high: float


class Report(BaseModel, frozen=True):
    """How a model fared on records that it was not trained on."""

    method: str
    records: int
    figures: dict[str, dict[str, Measurement]]  # by data set, and "all"; then by measure
    confusion: dict[str, dict[str, int]] = {}  # by true label, then by answer
    calibration: list[tuple[float, float, int]] = []  # mean score, share of positives, count
    ablation: dict[str, float] = {}  # the headline measure without each feature group


class Card(BaseModel, frozen=True):
    task: str
    recipe: str
    groups: tuple[str, ...]
    feature_version: int
    languages: tuple[str, ...] = ()
    training_sets: tuple[TrainingSet, ...] = ()
    report: Report | None = None
    encoders: str = ""  # the version of the encoder exports that it was trained with
    parent: str = ""  # the model that this one builds on
    settings: dict[str, Any] = {}  # the task's own: thresholds, track record

    @property
    def records(self) -> int:
        return sum(training_set.records for training_set in self.training_sets)


@dataclass(frozen=True, eq=False)
class Model:
    card: Card
    heads: Mapping[str, Head] = field(default_factory=dict)
    arrays: Mapping[str, Array] = field(default_factory=dict, repr=False)
    id: str = ""  # the SHA-256 of its file; empty until it is read from one

    def with_card(self, **changes: Any) -> "Model":
        return replace(self, card=self.card.model_copy(update=changes), id="")

    def with_settings(self, **settings: Any) -> "Model":
        return self.with_card(settings={**self.card.settings, **settings})

    def keeping_rows(self) -> "Model":
        """With what its newly fitted main head learnt from, so that it can be built on."""
        kept = self.heads[MAIN].kept if MAIN in self.heads else {}
        return replace(self, arrays={**self.arrays, **kept}, id="")

    def probabilities(self, rows: Matrix, labels: Sequence[str], head: str = MAIN) -> Array:
        """One column for each of `labels`; a label that the head never saw gets zero."""
        found = np.zeros((rows.shape[0], len(labels)))
        if not rows.shape[0]:
            return found
        chosen = self.heads[head]
        known = chosen.probabilities(rows)
        if head in _MAIN_HEADS and (adjustment := self.arrays.get(ADJUSTMENT)) is not None:
            from scipy.special import softmax

            shift = rows @ adjustment[:-1] + adjustment[-1]
            known = softmax(np.log(known + 1e-6) + shift, axis=1)
        for column, label in enumerate(labels):
            if label in chosen.classes:
                found[:, column] = known[:, chosen.classes.index(label)]
        return found
