"""What the evidence tasks share: features in named groups, of which a model uses some."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from pydantic import Field

from verification.engine.learning.heads import Array, Matrix
from verification.engine.learning.model import Model
from verification.engine.learning.records import Record
from verification.engine.learning.task import Task

Features: TypeAlias = dict[str, Array]  # by group, with one row for each thing to label
S = TypeVar("S")
_LARGE_SET = 400  # rows


class ClaimRecord(Record):
    claim: str = Field(min_length=1)
    invented: bool = False  # written for training: it never counts towards a track record
    tuned_on: bool = False  # it guided choices, or is no real search's result: likewise
    weight: float = Field(1, gt=0, le=100)  # how much it counts in training


C = TypeVar("C", bound=ClaimRecord)


def compute(table: Mapping[str, Callable[[S], Any]], groups: Sequence[str], source: S) -> Features:
    """Only the groups that are asked for. Each function gives a list of columns."""
    return {group: np.array(table[group](source), dtype=np.float32).T for group in groups}


class GroupedTask(Task[C, Features]):
    def matrix(self, model: Model, examples: Sequence[Features]) -> Matrix:
        groups = model.card.groups
        return np.hstack([np.vstack([example[g] for example in examples]) for g in groups])

    def balanced_weights(self, records: Sequence[C]) -> Array:
        """Large data sets count alike, whatever their size, and so do the labels within one."""
        rows = [(record.data_set, gold) for record in records for gold in self.golds(record)]
        _, sets, set_sizes = np.unique(
            [r[0] for r in rows], return_inverse=True, return_counts=True
        )
        _, cells, cell_sizes = np.unique(
            list(map(str, rows)), return_inverse=True, return_counts=True
        )
        # A label that a set barely has must not get a third of that set's weight.
        weights = 1 / np.maximum(cell_sizes[cells], set_sizes[sets] / 8)
        weights *= (np.sqrt(np.minimum(set_sizes, _LARGE_SET)) / np.bincount(sets, weights))[sets]
        weights *= [record.weight for record in records for _ in self.golds(record)]
        return np.asarray(weights / weights.mean())
