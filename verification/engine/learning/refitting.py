"""Fit a model's main head again, on the rows that its file keeps and on new ones."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from verification.engine.learning.folds import NO_FOLD
from verification.engine.learning.heads import Array, Head, LinearHead, fit_head
from verification.engine.learning.kept_rows import Rows, anchors, has_rows, kept_rows, with_means
from verification.engine.learning.model import ADJUSTMENT, MAIN, Model, fold_head

# A desk's rows are of its own kind of text, so each counts for more than one of the model's: up
# to this many, until together they weigh this share of those.
_HEAVIEST, _SHARE = 10, 0.5
_ANCHOR_WEIGHT = 100  # together, the rows without labels count as this many
_FAIRLY_SURE = 2.0  # in log-odds


def can_refit(model: Model) -> bool:
    return isinstance(model.heads.get(MAIN), LinearHead) or has_rows(model.arrays)


def refit(base: Model, estimator: Callable[[], Any], new: Rows, fold: int | None = None) -> Model:
    """`estimator` is that of the model's recipe. No row of `fold` is learnt from."""
    new = new.where(new.folds != fold)
    arrays = {name: array for name, array in base.arrays.items() if name != ADJUSTMENT}
    old = kept_rows(base.arrays)
    start = base.heads.get(fold_head(fold), base.heads[MAIN])
    if old is None and isinstance(start, LinearHead):
        head: Head = _extended(base, start, new, getattr(estimator(), "C", 1.0))
    else:
        old = old or _anchors_as_answered(base, new.values.shape[1])
        head = _retrained(estimator(), old.where(old.folds != fold), new)
    return replace(base, heads={**base.heads, MAIN: head}, arrays=arrays).keeping_rows()


def _retrained(estimator: Any, old: Rows, new: Rows) -> Head:
    each = np.clip(_SHARE * old.weights.sum() / max(len(new.labels), 1), 1, _HEAVIEST)
    rows = old.beside(new._replace(weights=new.weights * each))
    return fit_head(estimator, rows.values, rows.labels.tolist(), rows.weights, rows.folds)


def _anchors_as_answered(base: Model, width: int) -> Rows:
    values, classes = anchors(base.arrays, width), base.heads[MAIN].classes
    chances = base.probabilities(values, classes)
    return _as_answered(values, chances, classes, max(base.card.records, len(chances)))


def _extended(base: Model, head: LinearHead, new: Rows, strength: float) -> LinearHead:
    """For n-grams, whose rows are not kept: the old scores stand in for them, as further columns.

    A regression on those scores and the features is itself linear in the features, so the result
    is one plain head. The anchors, answered as before, hold it to what it knew.
    """
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression

    weights = head.weights.astype(float)
    if (adjustment := base.arrays.get(ADJUSTMENT)) is not None:
        weights += adjustment.T if len(weights) > 1 else np.diff(adjustment).T
    count, width = len(weights), weights.shape[1] - 1

    def scored(values: Any) -> Any:
        scores = values @ weights[:, :-1].T + weights[:, -1]
        return sparse.hstack([sparse.csr_matrix(scores), sparse.csr_matrix(values)], format="csr")

    # Rows with a score and no features hold the scores' own weight, whatever the file kept.
    bare = _FAIRLY_SURE * sparse.eye(count, count + width)
    held = sparse.vstack([scored(anchors(base.arrays, width)), bare, -bare], format="csr")
    as_before = LinearHead(head.classes, np.eye(count, count + 1))
    chances = as_before.probabilities(held[:, :count])
    old = _as_answered(held, chances, head.classes, _ANCHOR_WEIGHT)
    rows = old.beside(new._replace(values=scored(new.values)))
    used = np.union1d(np.arange(count), rows.values.indices)
    fitted = LogisticRegression(C=strength, max_iter=500)
    fitted.fit(rows.values[:, used], rows.labels, rows.weights)
    learnt = fitted.coef_[:, :count] @ weights
    learnt[:, used[count:] - count] += fitted.coef_[:, count:]
    learnt[:, -1] += fitted.intercept_
    return LinearHead(head.classes, learnt.astype(head.weights.dtype), with_means(base.arrays, new))


def _as_answered(values: Any, chances: Array, classes: tuple[str, ...], weight: float) -> Rows:
    """Each row once for every label, as heavy as the model finds that label likely."""
    places = np.repeat(np.arange(len(chances)), len(classes))
    weights = chances.ravel() * weight / len(chances)
    labels = np.tile(classes, len(chances))
    return Rows(values[places], labels, weights, np.full(len(places), NO_FOLD))
