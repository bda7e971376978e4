"""What a model file keeps of the feature rows that it learnt from, so that it can learn more.

A desk does not have the shipped models' training data. Rows of measures hold no text, and are kept
as they are. One text's hashed n-grams are large and say too much of it, so only means are kept.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

MOST_VALUES = 400_000
_WIDEST = 2000  # columns; a wider row is one of n-grams, however it is stored
_MEANS_A_LABEL, _MOST_MEANS, _FEWEST_IN_MEAN = 4, 40, 10
_STRONGEST = 4000  # features of a mean row
_KEPT = "kept."
# Rows without labels: means of n-grams, or the sample in a file that has no labelled rows.
_ANCHORS, _COLUMNS = "anchors", "anchor_columns"


class Rows(NamedTuple):
    values: Any  # a NumPy array, or a SciPy CSR matrix
    labels: Array
    weights: Array
    folds: Array

    def where(self, chosen: Array) -> "Rows":
        return Rows(*(part[chosen] for part in self))

    def beside(self, other: "Rows") -> "Rows":
        from scipy import sparse

        values = sparse.vstack([sparse.csr_matrix(self.values), other.values], format="csr")
        rest = (np.concatenate(pair) for pair in zip(self[1:], other[1:], strict=True))
        return Rows(values if sparse.issparse(other.values) else values.toarray(), *rest)


def to_keep(rows: Rows) -> dict[str, Array]:
    """The arrays that stand for these rows in a model file."""
    if hasattr(rows.values, "tocsr"):
        return _means(rows)
    if rows.values.shape[1] > _WIDEST:
        return {}
    rows = rows.where(rows.weights > 0)
    if rows.values.size > MOST_VALUES:
        # A heavier row is likelier to stay, and each stands in for those like it that went.
        chances = np.minimum(rows.weights / rows.weights.mean() * MOST_VALUES / rows.values.size, 1)
        stays = np.random.default_rng(0).random(len(chances)) < chances
        rows = rows._replace(weights=rows.weights / chances).where(stays)
    largest = np.finfo(np.float16).max
    small = Rows(
        rows.values.clip(-largest, largest).astype(np.float16),
        rows.labels,
        rows.weights.astype(np.float32),
        rows.folds.astype(np.int8),
    )
    return {_KEPT + name: part for name, part in small._asdict().items()}


def kept_rows(arrays: Mapping[str, Array]) -> Rows | None:
    if f"{_KEPT}values" not in arrays:
        return None
    values, *rest = (arrays[_KEPT + name] for name in Rows._fields)
    return Rows(values.astype(np.float32), *rest)


def anchors(arrays: Mapping[str, Array], width: int) -> Any:
    """The rows that were kept without labels, if any."""
    from scipy import sparse

    values = arrays.get(_ANCHORS, np.zeros((0, width))).astype(np.float32)
    if (columns := arrays.get(_COLUMNS)) is None:
        return values
    starts = np.arange(len(values) + 1) * values.shape[1]
    found = sparse.csr_matrix((values.ravel(), columns.ravel(), starts), (len(values), width))
    found.check_format()  # SciPy's compiled code trusts the columns, and a file gave them
    return found


def has_rows(arrays: Mapping[str, Array]) -> bool:
    return f"{_KEPT}values" in arrays or _ANCHORS in arrays


def with_means(arrays: Mapping[str, Array], rows: Rows) -> dict[str, Array]:
    """The means of these rows, below those that are kept already. The oldest stay longest."""
    new = _means(rows) if hasattr(rows.values, "tocsr") else {}
    if _COLUMNS not in arrays:
        return new
    return {name: np.vstack([arrays[name], own])[:_MOST_MEANS] for name, own in new.items()}


def _means(rows: Rows) -> dict[str, Array]:
    """Neighbouring rows come from one data set, so each mean is of one kind of text."""
    parts: list[Array] = []
    for label in np.unique(rows.labels):
        own = np.flatnonzero(rows.labels == label)
        if count := min(_MEANS_A_LABEL, len(own) // _FEWEST_IN_MEAN):
            parts += np.array_split(own, count)
    if not parts:
        return {}
    means = np.vstack([np.asarray(rows.values[part].mean(axis=0)) for part in parts])
    columns = np.sort(np.argsort(-abs(means), kind="stable")[:, :_STRONGEST])
    values = np.take_along_axis(means, columns, axis=1)
    return {_ANCHORS: values.astype(np.float16), _COLUMNS: columns.astype(np.int32)}
