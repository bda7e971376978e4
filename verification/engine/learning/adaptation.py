"""Let a desk's own few records improve a model, without the data that it was trained on.

The model's main head is fitted again with the records, and cross-validation decides whether to
keep the result: only for a gain that stands out from chance.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from verification.engine.learning.folds import FOLDS, fold_of
from verification.engine.learning.heads import Array
from verification.engine.learning.kept_rows import Rows
from verification.engine.learning.model import MAIN, Model, TrainingSet
from verification.engine.learning.records import Case, Record
from verification.engine.learning.refitting import can_refit, refit
from verification.engine.learning.task import TrainingError
from verification.engine.learning.tools import Tools
from verification.engine.learning.training import AnyTask, Progress, report

ADAPT = "adapt"  # stands where the name of a recipe would
# The model's labels stay as they are, so one that it has never seen counts as its neighbour.
_NEAREST: dict[str | None, str] = {"very_useful": "useful"}

Recalibrate = Callable[[AnyTask, Model, Sequence[Case], Sequence[Case], Mapping[int, Model]], Model]


def can_adapt(model: Model) -> bool:
    """Matching learns from shortlists, whose rows are not the labelled ones."""
    return can_refit(model) and model.card.task != "matching"


@dataclass(frozen=True)
class Adapted:
    model: Model
    before: list[Case]  # the records, as the base model answers them
    after: list[Case]  # and as answered by a model that never saw their fold


def adapt(
    task: AnyTask,
    base: Model,
    records: Sequence[Record],
    tools: Tools,
    *,
    terms: Mapping[str, str] | None = None,
    progress: Progress = lambda step, done, total: None,
    recalibrate: Recalibrate = lambda task, model, before, after, folds: model,
) -> Adapted:
    """`recalibrate` updates what a model keeps from cross-validation, such as a threshold."""
    if not can_adapt(base) or base.card.recipe not in task.recipes:
        raise TrainingError("This model cannot be built on. Choose a recipe instead.")
    records = task.grouped(records)
    examples = []
    for example in task.describe(records, base.card.groups, replace(tools, out_of_fold=True)):
        examples.append(example)
        progress("reading", len(examples), len(records))
    rows, keys = _labelled_rows(task, base, records, examples)
    folds = [fold_of(task.fold_key(record)) for record in records]

    def answered(models: Mapping[int, Model]) -> list[Case]:
        cases = {}
        for fold in set(folds):
            held = [at for at, own in enumerate(folds) if own == fold]
            answers = task.answer(models[fold], [examples[at] for at in held])
            for at, found in zip(held, answers, strict=True):
                cases[at] = Case(records[at], task.golds(records[at]), found)
        return [cases[at] for at in sorted(cases)]

    estimator, without = task.recipes[base.card.recipe].estimator, {}
    for fold in range(FOLDS):
        progress("cross-validating", fold, FOLDS)
        without[fold] = refit(base, estimator, rows, fold)
    before, after = answered(dict.fromkeys(without, base)), answered(without)
    # Likelier answers are not always better by the task's own measure, which has the last word.
    was, now = (task.measure(cases).get(task.headline, 0) for cases in (before, after))
    if now >= was and _gains_beyond_chance(base, without, rows, keys):
        progress("fitting", 0, 1)
        model = recalibrate(task, refit(base, estimator, rows), before, after, without)
        after = answered(
            {fold: recalibrate(task, own, before, after, {}) for fold, own in without.items()}
        )
    else:
        model, after = base, before

    added = tuple(
        TrainingSet(name=name, records=size, terms=(terms or {}).get(name, ""))
        for name, size in Counter(record.data_set for record in records).items()
    )
    model = model.with_card(
        parent=base.id,
        training_sets=base.card.training_sets + added,
        report=report(task, after, f"{FOLDS}-fold cross-validation on the added data"),
    )
    return Adapted(model, before, after)


def _labelled_rows(
    task: AnyTask, base: Model, records: Sequence[Record], examples: Sequence[Any]
) -> tuple[Rows, Array]:
    """The rows that can be learnt from, and the claim or group of each."""
    classes = base.heads[MAIN].classes
    labelled = [(gold, task.fold_key(record)) for record in records for gold in task.golds(record)]
    golds = [gold if gold in classes else _NEAREST.get(gold) for gold, _key in labelled]
    taught = [
        task.teaches(r, e) for r, e in zip(records, examples, strict=True) for _ in task.golds(r)
    ]
    values = task.matrix(base, examples)
    # A row without features, such as an unread page's, is never put to the model.
    filled = np.flatnonzero(np.asarray(abs(values).sum(axis=1)))
    kept = [row for row in filled if taught[row] and golds[row] in classes]
    if not kept:
        raise TrainingError(f"The records need some of these labels: {', '.join(classes)}.")
    labels, keys = np.array([golds[row] for row in kept]), [labelled[row][1] for row in kept]
    _, kinds, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    # Labels count alike, within reason: what people correct is no fair sample of what is common.
    weights = 1 / np.maximum(sizes[kinds], len(kept) / 8)
    rows = Rows(values[kept], labels, weights / weights.mean(), np.array([*map(fold_of, keys)]))
    return rows, np.unique(keys, return_inverse=True)[1]


def _gains_beyond_chance(
    base: Model, without: Mapping[int, Model], rows: Rows, keys: Array
) -> bool:
    """Whether the true labels grow likelier when held out, by more than the standard error."""

    def log_chances(model: Model, held: Rows) -> Array:
        classes = base.heads[MAIN].classes
        truth = held.labels[:, None] == np.array(classes)
        return np.asarray(np.log(model.probabilities(held.values, classes)[truth] + 1e-6))

    gains = np.zeros(keys.max() + 1)
    for fold, model in without.items():
        held = rows.where(rows.folds == fold)
        gained = log_chances(model, held) - log_chances(base, held)
        np.add.at(gains, keys[rows.folds == fold], held.weights * gained)
    return len(gains) >= FOLDS and gains.mean() > gains.std(ddof=1) / len(gains) ** 0.5
