"""A few feature rows that stand for a model's training data, which a desk does not have.

An adjustment has to keep the model's answers to them, so it cannot unlearn what the model knew.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from verification.engine.learning.heads import Array, Matrix
from verification.engine.learning.model import Model
from verification.engine.learning.records import Record
from verification.engine.learning.tools import Tools
from verification.engine.learning.training import AnyTask

_VALUES, _COLUMNS = "anchors", "anchor_columns"
_RECORDS = 200
_ROWS = 300
_ROWS_READ = 2000
_STRONGEST = 4000  # features of a mean row


def with_anchors(task: AnyTask, model: Model, records: Sequence[Record], tools: Tools) -> Model:
    chance = random.Random(0)
    labelled = [record for record in records if any(task.golds(record))]
    sample: list[Record] = []
    kinds: list[tuple[str, str | None]] = []
    for record in chance.sample(labelled, min(len(labelled), _RECORDS)):
        if len(kinds) < _ROWS_READ:
            sample.append(record)
            kinds += [(record.lang, gold) for gold in task.golds(record)]
    rows = task.matrix(model, list(task.describe(sample, model.card.groups, tools)))
    kept = [at for at in np.flatnonzero(filled(rows)).tolist() if kinds[at][1]]
    if not hasattr(rows, "tocsr"):
        arrays = {_VALUES: rows[chance.sample(kept, min(len(kept), _ROWS))].astype(np.float32)}
    else:
        # One text's n-grams are large and say too much of it, so keep each kind's mean.
        by_kind = defaultdict(list)
        for at in kept:
            by_kind[kinds[at]].append(at)
        means = np.vstack([np.asarray(rows[own].mean(axis=0)) for own in by_kind.values()])
        columns = np.sort(np.argsort(-abs(means), kind="stable")[:, :_STRONGEST])
        values = np.take_along_axis(means, columns, axis=1)
        arrays = {_VALUES: values.astype(np.float16), _COLUMNS: columns.astype(np.int32)}
    return replace(model, arrays={**model.arrays, **arrays}, id="")


def beside_anchors(model: Model, rows: Matrix) -> Matrix:
    """The rows, and below them the model's anchors, if it has any."""
    from scipy import sparse

    if (values := model.arrays.get(_VALUES)) is None:
        return rows
    if (columns := model.arrays.get(_COLUMNS)) is None:
        return np.vstack([rows, values])
    starts = np.arange(len(values) + 1) * values.shape[1]
    parts = values.ravel().astype(np.float32), columns.ravel(), starts
    anchors = sparse.csr_matrix(parts, shape=(len(values), rows.shape[1]))
    anchors.check_format()  # SciPy's compiled code trusts the columns, and a file gave them
    return sparse.vstack([rows, anchors], format="csr")


def filled(rows: Matrix) -> Array:
    """A row without features, such as an unread page's, is never put to the model."""
    return np.asarray(abs(rows).sum(axis=1)).ravel() > 0
