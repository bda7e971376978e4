"""Let a desk's own few records improve a model, without the data that it was trained on.

The model stays as it is, and a linear term over its features is added to its log-probabilities.
A penalty pulls that term to zero, where the model answers as before, and the model's anchors hold
it to what it knew. Cross-validation decides how far to loosen the penalty, and does so only for a
gain that stands out from chance.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from verification.engine.learning.anchors import beside_anchors, filled
from verification.engine.learning.heads import Array, Matrix
from verification.engine.learning.model import ADJUSTMENT, MAIN, Model, TrainingSet
from verification.engine.learning.records import Case, Record
from verification.engine.learning.task import TrainingError
from verification.engine.learning.tools import Tools
from verification.engine.learning.training import FOLDS, AnyTask, Progress, fold_of, report

ADAPT = "adapt"  # stands where the name of a recipe would
# The expected square of the change in a row's log-probability, before any record is seen.
STRENGTHS = (0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
ANCHOR_WEIGHT = 400  # together, the anchors count as this many rows
# An adjustment adds no label, so one that the model has never seen counts as its neighbour.
_NEAREST: dict[str | None, str] = {"very_useful": "useful"}

Recalibrate = Callable[[AnyTask, Model, Sequence[Case], Sequence[Case]], Model]


def can_adapt(model: Model) -> bool:
    """Matching learns from shortlists, whose rows are not the labelled ones."""
    return MAIN in model.heads and model.card.task != "matching"


@dataclass(frozen=True)
class Adapted:
    model: Model
    before: list[Case]  # the records, as the base model answers them
    after: list[Case]  # and as answered by an adjustment that never saw their fold


def adapt(
    task: AnyTask,
    base: Model,
    records: Sequence[Record],
    tools: Tools,
    *,
    terms: Mapping[str, str] | None = None,
    progress: Progress = lambda step, done, total: None,
    recalibrate: Recalibrate = lambda task, model, before, after: model,
) -> Adapted:
    """`recalibrate` updates what a model keeps about its own scores, such as a threshold."""
    if not can_adapt(base):
        raise TrainingError("This model cannot be built on. Choose a recipe instead.")
    records = task.grouped(records)
    examples = []
    for example in task.describe(records, base.card.groups, tools):
        examples.append(example)
        progress("reading", len(examples), len(records))
    problem = _pose(task, base, records, examples)
    folds = [fold_of(task.fold_key(record)) for record in records]

    def answered(models: Mapping[int, Model]) -> list[Case]:
        cases = {}
        for fold, model in models.items():
            held = [at for at, own in enumerate(folds) if own == fold]
            answers = task.answer(model, [examples[at] for at in held])
            for at, found in zip(held, answers, strict=True):
                cases[at] = Case(records[at], task.golds(records[at]), found)
        return [cases[at] for at in sorted(cases)]

    without = {}
    for fold in sorted(set(folds)):
        progress("cross-validating", fold, FOLDS)
        # The strength is chosen again without this fold, or the figures would flatter.
        without[fold] = _adjusted(base, problem.adjustment(frozenset({fold}))[0])
    progress("fitting", 0, 1)
    adjustment, strength = problem.adjustment(frozenset())
    before, after = answered(dict.fromkeys(without, base)), answered(without)
    # Likelier answers are not always better by the task's own measure, which has the last word.
    was, now = (task.measure(cases).get(task.headline, 0) for cases in (before, after))
    if strength and now >= was:
        model = recalibrate(task, _adjusted(base, adjustment), before, after)
        after = answered(
            {fold: recalibrate(task, own, before, after) for fold, own in without.items()}
        )
    else:
        model, after, strength = base, before, 0

    added = tuple(
        TrainingSet(name=name, records=size, terms=(terms or {}).get(name, ""))
        for name, size in Counter(record.data_set for record in records).items()
    )
    model = model.with_card(
        parent=base.id,
        training_sets=base.card.training_sets + added,
        report=report(task, after, f"{FOLDS}-fold cross-validation of the adjustment"),
    )
    return Adapted(model.with_settings(adjustment_strength=strength), before, after)


def _adjusted(base: Model, adjustment: Array) -> Model:
    total = (base.arrays.get(ADJUSTMENT, 0) + adjustment).astype(np.float32)
    return replace(base, arrays={**base.arrays, ADJUSTMENT: total}, id="")


@dataclass
class _Problem:
    """A multinomial logistic regression that starts from the base model's answers.

    scikit-learn's takes no such offset, so SciPy minimises the loss.
    """

    rows: Matrix  # the features that vary in these records, scaled
    scales: Array  # for every feature of the model, what it was multiplied by; 0 if left out
    centre: Array  # and what was first taken from it
    offsets: Array
    targets: Array  # each label's weight: a record's own, or an anchor's present answers
    groups: Array  # these two cover the records' rows, which come before the anchors
    folds: Array
    _paths: dict[frozenset[int], list[Array]] = field(default_factory=dict)

    def adjustment(self, without: frozenset[int]) -> tuple[Array, float]:
        """In the form that a model keeps, and its strength, from all but these folds."""
        chosen = self._choose(without)
        weights = self._path(without)[chosen]
        whole = np.zeros((len(self.scales) + 1, weights.shape[1]))
        used = np.flatnonzero(self.scales)
        whole[used] = weights[:-1] * self.scales[used, None]
        whole[-1] = weights[-1] - self.centre @ whole[:-1]
        return whole, (0.0, *STRENGTHS)[chosen]

    def _choose(self, without: frozenset[int]) -> int:
        """The strength whose held-out gain is greatest after taking off its standard error."""
        losses = np.zeros((self.groups.max() + 1, len(STRENGTHS) + 1))
        for fold in set(self.folds.tolist()) - without:
            held = np.flatnonzero(self.folds == fold)
            rows = self.rows[held]
            for at, weights in enumerate(self._path(without | {fold})):
                found = _log_chances(rows, self.offsets[held], weights)
                np.add.at(
                    losses[:, at], self.groups[held], -(found * self.targets[held]).sum(axis=1)
                )
        losses = losses[np.unique(self.groups[~np.isin(self.folds, list(without))])]
        if len(losses) < FOLDS:
            return 0
        gains = losses[:, :1] - losses
        return int((gains.mean(axis=0) - gains.std(axis=0, ddof=1) / len(gains) ** 0.5).argmax())

    def _path(self, without: frozenset[int]) -> list[Array]:
        """The weights at each strength from none upwards, each fit starting from the last."""
        if without not in self._paths:
            held = np.flatnonzero(np.isin(self.folds, list(without)))
            kept = np.delete(np.arange(len(self.targets)), held)
            seen = self.rows[kept], self.offsets[kept], self.targets[kept]
            path = [np.zeros((self.rows.shape[1] + 1, self.targets.shape[1]))]
            for strength in STRENGTHS:
                path.append(_fit(*seen, strength, path[-1]))
            self._paths[without] = path
        return self._paths[without]


def _pose(
    task: AnyTask, base: Model, records: Sequence[Record], examples: Sequence[Any]
) -> _Problem:
    classes = base.heads[MAIN].classes
    labelled = [(gold, task.fold_key(record)) for record in records for gold in task.golds(record)]
    golds = [gold if gold in classes else _NEAREST.get(gold) for gold, _key in labelled]
    rows = task.matrix(base, examples)
    kept = [row for row in np.flatnonzero(filled(rows)) if golds[row] in classes]
    if not kept:
        raise TrainingError(f"The records need some of these labels: {', '.join(classes)}.")
    keys = [labelled[row][1] for row in kept]
    truth = np.array(golds)[kept, None] == np.array(classes)
    # Labels count alike, within reason: what people correct is no fair sample of what is common.
    weights = 1 / np.maximum(truth @ truth.sum(axis=0), len(kept) / 8)

    rows = beside_anchors(base, rows[kept])
    chances, anchors = base.probabilities(rows, classes), rows.shape[0] - len(kept)
    return _Problem(
        *_scale(rows),
        offsets=np.log(chances + 1e-6),
        targets=np.vstack(
            [
                truth * (weights / weights.mean())[:, None],
                chances[len(kept) :] * ANCHOR_WEIGHT / max(anchors, 1),
            ]
        ),
        groups=np.unique(keys, return_inverse=True)[1],
        folds=np.array([fold_of(key) for key in keys]),
    )


def _scale(rows: Matrix) -> tuple[Matrix, Array, Array]:
    """Rows of about unit length, so that one list of strengths suits every task."""
    if hasattr(rows, "tocsr"):
        # Hashed n-grams, weighted as their task saw fit.
        rows, centre = rows.tocsr().astype(float), np.zeros(rows.shape[1])
        squares = np.bincount(rows.indices, rows.data**2, rows.shape[1]) / rows.shape[0]
        scales = (squares > 0) / max(squares.sum(), 1e-12) ** 0.5
        return rows[:, np.flatnonzero(scales)] * scales.max(), scales, centre
    rows = np.asarray(rows, dtype=float)
    centre, spread = rows.mean(axis=0), rows.std(axis=0)
    used = spread > 1e-6
    scales = used / (np.maximum(spread, 1e-6) * max(used.sum(), 1) ** 0.5)
    return ((rows - centre) * scales)[:, used], scales, centre


def _log_chances(rows: Matrix, offsets: Array, weights: Array) -> Array:
    from scipy.special import log_softmax

    return np.asarray(log_softmax(offsets + rows @ weights[:-1] + weights[-1], axis=1))


def _fit(rows: Matrix, offsets: Array, targets: Array, strength: float, start: Array) -> Array:
    from scipy.optimize import minimize

    def loss(flat: Array) -> tuple[float, Array]:
        weights = flat.reshape(start.shape)
        found = _log_chances(rows, offsets, weights)
        errors = np.exp(found) * targets.sum(axis=1, keepdims=True) - targets
        gradient = np.vstack([rows.T @ errors, errors.sum(axis=0)]) + weights / strength
        return float(flat @ flat / (2 * strength) - (found * targets).sum()), gradient.ravel()

    if not len(targets):
        return start
    options = {"maxiter": 60, "ftol": 1e-5, "maxcor": 5}
    found = minimize(loss, start.ravel(), jac=True, method="L-BFGS-B", options=options)
    return np.asarray(found.x.reshape(start.shape))
