"""A fitted scikit-learn classifier, kept as data: plain arrays if linear, else an ONNX graph."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from verification.engine.learning.folds import NO_FOLD
from verification.engine.learning.kept_rows import Rows, to_keep

Array: TypeAlias = NDArray[Any]
Matrix: TypeAlias = Any  # a NumPy array, or a SciPy CSR matrix for linear heads


@dataclass(frozen=True, eq=False)
class LinearHead:
    classes: tuple[str, ...]
    weights: Array = field(repr=False)  # the bias is the last column
    # Just after fitting: the arrays that stand for its rows, should it become a main head.
    kept: Mapping[str, Array] = field(default_factory=dict, repr=False)

    @cached_property
    def _estimator(self) -> Any:
        from sklearn.linear_model import LogisticRegression

        estimator = LogisticRegression()
        estimator.classes_ = np.array(self.classes)
        estimator.coef_ = self.weights[:, :-1].astype(np.float32)
        estimator.intercept_ = self.weights[:, -1].astype(np.float32)
        return estimator

    def probabilities(self, rows: Matrix) -> Array:
        return np.asarray(self._estimator.predict_proba(rows))


@dataclass(frozen=True, eq=False)
class GraphHead:
    classes: tuple[str, ...]
    graph: bytes = field(repr=False)
    kept: Mapping[str, Array] = field(default_factory=dict, repr=False)

    @cached_property
    def _session(self) -> Any:
        from verification.engine.encoders.sessions import open_session

        return open_session(self.graph)

    def probabilities(self, rows: Matrix) -> Array:
        found = self._session.run(None, {"X": _dense(rows)})[1]
        return np.clip(np.asarray(found, dtype=np.float64), 0, 1)


Head: TypeAlias = LinearHead | GraphHead


def fit_head(
    estimator: Any,
    rows: Matrix,
    labels: list[str],
    weights: Array | None = None,
    folds: Array | None = None,
) -> Head:
    """Fit the estimator and keep what it learnt. Only a bare logistic regression stays sparse."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import Pipeline

    linear = type(estimator) is LogisticRegression
    rows = rows if linear else _dense(rows)
    prefix = f"{estimator.steps[-1][0]}__" if isinstance(estimator, Pipeline) else ""
    classes, numbered = np.unique(labels, return_inverse=True)
    estimator.fit(
        rows, numbered, **({} if weights is None else {f"{prefix}sample_weight": weights})
    )
    names = tuple(str(name) for name in classes)
    weights = np.ones(len(labels)) if weights is None else weights
    folds = np.full(len(labels), NO_FOLD) if folds is None else folds
    kept = to_keep(Rows(rows, np.array(labels), weights, folds))
    if linear:
        learnt = np.column_stack([estimator.coef_, estimator.intercept_])
        # Half precision halves the file of a head with many hashed features, at no measured cost.
        precision = np.float16 if learnt.size > 10_000 else np.float32
        return LinearHead(names, learnt.astype(precision), kept)
    return GraphHead(names, _to_graph(estimator, rows), kept)


def _to_graph(estimator: Any, rows: Array) -> bytes:
    from skl2onnx import to_onnx

    graph = to_onnx(
        estimator,
        rows[:1],
        name="head",
        options={"zipmap": False},
        target_opset={"": 17, "ai.onnx.ml": 3},
    )
    return bytes(graph.SerializeToString())


def _dense(rows: Matrix) -> Array:
    return np.asarray(rows.toarray() if hasattr(rows, "toarray") else rows, dtype=np.float32)
