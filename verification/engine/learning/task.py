"""What every learning task provides, and the defaults that suit a plain classifier.

Work is split so that cross-validation pays for features once:

    records --describe--> examples --matrix--> rows --heads--> answers
             (dear, stateless)      (cheap; may use arrays fitted into the model)
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from verification.engine.encoders.pretrained import EXPORT_VERSION, Pretrained
from verification.engine.learning import metrics
from verification.engine.learning.folds import fold_of
from verification.engine.learning.heads import Array, Matrix, fit_head
from verification.engine.learning.model import MAIN, Card, Model
from verification.engine.learning.records import Answer, Case, Record
from verification.engine.learning.tools import Tools

R = TypeVar("R", bound=Record)
E = TypeVar("E")


class TrainingError(ValueError):
    """The records cannot train or measure a model; the message says why."""


@dataclass(frozen=True)
class Recipe:
    """Named feature groups, and a scikit-learn estimator to fit on them."""

    summary: str
    groups: tuple[str, ...]
    estimator: Callable[[], Any]


class Task(ABC, Generic[R, E]):
    name: ClassVar[str]
    labels: ClassVar[tuple[str, ...]]
    positive: ClassVar[str]  # the label that `score` is the probability of
    recipes: ClassVar[Mapping[str, Recipe]]  # the first is the default
    headline: ClassVar[str] = "macro_f1"  # the measure that compares two models; higher is better
    units: ClassVar[str | None] = None  # the field whose items are labelled, if not the record
    feature_version: ClassVar[int] = 1  # raise it when older model files no longer fit
    readers: ClassVar[Sequence[Pretrained]] = ()  # those whose views its features hold
    record_type: type[R]

    @property
    def default_recipe(self) -> str:
        return next(iter(self.recipes))

    @property
    def encoders(self) -> str:
        """The encoders that its features come from. A model that was trained on others is stale."""
        return " ".join([EXPORT_VERSION, *(reader.identity for reader in self.readers)])

    def fits(self, card: Card) -> bool:
        """Whether this release still computes the features that the model was trained on."""
        same_encoders = card.encoders in ("", self.encoders)
        return same_encoders and card.feature_version == self.feature_version

    def golds(self, record: R) -> list[str | None]:
        """The true label of each row that the record becomes; None where it has none."""
        units: list[Any] = getattr(record, self.units) if self.units else [record]
        return [unit.label for unit in units]

    def teaches(self, record: R, example: E) -> bool:
        """Whether a model may learn from the record, and not only be measured on it."""
        return True

    def grouped(self, records: Sequence[R]) -> Sequence[R]:
        """The same records, with a `group` for any that would leak into each other's folds."""
        return records

    def fold_key(self, record: R) -> str:
        """Records with one key are held out together, in every task."""
        return record.group or str(getattr(record, "claim", "")) or record.id or repr(record)

    @abstractmethod
    def describe(self, records: Sequence[R], groups: Sequence[str], tools: Tools) -> Iterator[E]:
        """One example a record, with at least these feature groups. It never reads a label."""

    @abstractmethod
    def matrix(self, model: Model, examples: Sequence[E]) -> Matrix:
        """The rows that the main head reads, with the groups of `model.card.groups` only."""

    def prepare(self, model: Model, records: Sequence[R], examples: Sequence[E]) -> Model:
        """Fit whatever `matrix` needs, into the model's arrays and settings."""
        return model

    def row_weights(self, records: Sequence[R]) -> Array | None:
        return None

    def fit(self, model: Model, records: Sequence[R], examples: Sequence[E]) -> Model:
        """Train a blank model, whose card names the recipe and the groups."""
        model = self.prepare(model, records, examples)
        golds = [gold for record in records for gold in self.golds(record)]
        kept = [row for row, gold in enumerate(golds) if gold is not None]
        folds = [fold_of(self.fold_key(record)) for record in records for _ in self.golds(record)]
        weights = self.row_weights(records)
        head = fit_head(
            self.recipes[model.card.recipe].estimator(),
            self.matrix(model, examples)[kept],
            [str(golds[row]) for row in kept],
            None if weights is None else weights[kept],
            np.array(folds)[kept],
        )
        return replace(model, heads={**model.heads, MAIN: head})

    def answer(self, model: Model, examples: Sequence[E]) -> list[list[Answer]]:
        """For each example, one answer a row. This default suits one row an example."""
        chances = model.probabilities(self.matrix(model, examples), self.labels)
        positive = self.labels.index(self.positive)
        return [[Answer(self.labels[row.argmax()], float(row[positive]))] for row in chances]

    def conclude(self, model: Model, cases: Sequence[Case], folds: Mapping[int, Model]) -> Model:
        """Keep in the final model what cross-validation showed, such as a threshold."""
        return model

    def measure(self, cases: Sequence[Case]) -> dict[str, float]:
        """Figures by name. One that these cases cannot give is left out."""
        return metrics.classification(cases, self.positive)

    def annotate(self, line: dict[str, Any], answers: Sequence[Answer]) -> dict[str, Any]:
        """A line of input with the answers added, as `factcheck predict` prints it."""

        def answered(unit: dict[str, Any], answer: Answer) -> dict[str, Any]:
            return {**unit, "label": answer.label, "score": answer.score, **answer.extra}

        if self.units is None:
            return answered(line, answers[0])
        pairs = zip(line[self.units], answers, strict=True)
        return {**line, self.units: [answered(unit, answer) for unit, answer in pairs]}

    def blank_model(self, recipe: str, groups: Sequence[str] | None = None) -> Model:
        if recipe not in self.recipes:
            known = ", ".join(self.recipes)
            raise TrainingError(f"The task {self.name} has no recipe {recipe}. It has: {known}.")
        chosen = tuple(self.recipes[recipe].groups if groups is None else groups)
        return Model(
            Card(task=self.name, recipe=recipe, groups=chosen, feature_version=self.feature_version)
        )
