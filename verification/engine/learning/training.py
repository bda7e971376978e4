"""Train, cross-validate and apply a model of any task."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from verification.engine.learning import metrics
from verification.engine.learning.folds import FOLDS, fold_of
from verification.engine.learning.model import Model, Report, TrainingSet
from verification.engine.learning.records import Answer, Case, Record
from verification.engine.learning.task import Task, TrainingError
from verification.engine.learning.tools import Tools

_CHUNK = 64

AnyTask = Task[Any, Any]
Progress = Callable[[str, int, int], None]  # step, done, total; it may raise to cancel


def _silent(step: str, done: int, total: int) -> None:
    pass


def predict(
    task: AnyTask, model: Model, records: Sequence[Record], tools: Tools
) -> Iterator[list[Answer]]:
    """The answers to each record in turn."""
    for start in range(0, len(records), _CHUNK):
        examples = task.describe(records[start : start + _CHUNK], model.card.groups, tools)
        yield from task.answer(model, list(examples))


def train(
    task: AnyTask,
    records: Sequence[Record],
    tools: Tools,
    recipe: str | None = None,
    *,
    ablate: bool = False,
    terms: Mapping[str, str] | None = None,
    progress: Progress = _silent,
) -> tuple[Model, list[Case]]:
    """A model fitted on all the records, and the held-out cases behind the figures on its card."""
    records = task.grouped(records)
    blank, examples = _describe(task, recipe, records, tools, progress)
    cases, folds = hold_out(task, blank, records, examples, progress)
    progress("fitting", 0, 1)
    model = task.conclude(task.fit(blank, records, examples).keeping_rows(), cases, folds)
    sizes = Counter(record.data_set for record in records)
    return model.with_card(
        languages=model.card.languages or tuple(sorted({r.lang for r in records if r.lang})),
        training_sets=tuple(
            TrainingSet(name=name, records=size, terms=(terms or {}).get(name, ""))
            for name, size in sizes.items()
        ),
        report=_fold_report(task, blank, records, examples, cases, ablate, progress)
        if cases
        else None,
        encoders=task.encoders,
    ), cases


def cross_validate(
    task: AnyTask,
    records: Sequence[Record],
    tools: Tools,
    recipe: str | None = None,
    *,
    ablate: bool = False,
    progress: Progress = _silent,
) -> Report:
    records = task.grouped(records)
    blank, examples = _describe(task, recipe, records, tools, progress)
    cases, _ = hold_out(task, blank, records, examples, progress)
    if not cases:
        raise TrainingError("There are too few separate claims or groups to cross-validate.")
    return _fold_report(task, blank, records, examples, cases, ablate, progress)


def score(
    task: AnyTask,
    model: Model,
    records: Sequence[Record],
    tools: Tools,
    progress: Progress = _silent,
) -> list[Case]:
    """A finished model's answers beside the true labels."""
    cases: list[Case] = []
    for record, answers in zip(records, predict(task, model, records, tools), strict=True):
        cases.append(Case(record, task.golds(record), answers))
        progress("scoring", len(cases), len(records))
    return cases


def report(task: AnyTask, cases: Sequence[Case], method: str) -> Report:
    names = list(dict.fromkeys(case.record.data_set for case in cases))
    parts = {"all": list(cases)}
    if len(names) > 1:
        parts |= {name: [c for c in cases if c.record.data_set == name] for name in names}
    return Report(
        method=method,
        records=len(cases),
        figures={
            name: metrics.with_intervals(
                part, [task.fold_key(c.record) for c in part], task.measure
            )
            for name, part in parts.items()
        },
        confusion=metrics.confusion(cases),
        calibration=metrics.calibration(cases, task.positive),
    )


def hold_out(
    task: AnyTask,
    blank: Model,
    records: Sequence[Record],
    examples: Sequence[Any],
    progress: Progress = _silent,
) -> tuple[list[Case], dict[int, Model]]:
    """Each record answered by a model that never saw its fold, and those models."""
    folds = [fold_of(task.fold_key(record)) for record in records]
    cases: dict[int, Case] = {}
    models = {}
    for fold in sorted(set(folds)):
        progress("cross-validating", fold, FOLDS)
        seen = [at for at, own in enumerate(folds) if own != fold]
        held = [at for at, own in enumerate(folds) if own == fold]
        if len(_labels(task, [records[at] for at in seen])) < 2:
            continue
        models[fold] = task.fit(blank, [records[at] for at in seen], [examples[at] for at in seen])
        answers = task.answer(models[fold], [examples[at] for at in held])
        for at, answered in zip(held, answers, strict=True):
            cases[at] = Case(records[at], task.golds(records[at]), answered)
    return [cases[at] for at in sorted(cases)], models


def _labels(task: AnyTask, records: Sequence[Record]) -> set[str]:
    return {gold for record in records for gold in task.golds(record) if gold is not None}


def _describe(
    task: AnyTask, recipe: str | None, records: Sequence[Record], tools: Tools, progress: Progress
) -> tuple[Model, list[Any]]:
    blank = task.blank_model(recipe or task.default_recipe)
    if len(_labels(task, records)) < 2:
        raise TrainingError(f"The records need at least two of: {', '.join(task.labels)}.")
    examples = []
    for example in task.describe(records, blank.card.groups, replace(tools, out_of_fold=True)):
        examples.append(example)
        progress("reading", len(examples), len(records))
    return blank, examples


def _fold_report(
    task: AnyTask,
    blank: Model,
    records: Sequence[Record],
    examples: Sequence[Any],
    cases: Sequence[Case],
    ablate: bool,
    progress: Progress,
) -> Report:
    groups = blank.card.groups
    ablation = {}
    for done, left_out in enumerate(groups if ablate and len(groups) > 1 else ()):
        progress("ablating", done, len(groups))
        reduced = blank.with_card(groups=tuple(group for group in groups if group != left_out))
        figures = task.measure(hold_out(task, reduced, records, examples)[0])
        if task.headline in figures:
            ablation[left_out] = round(figures[task.headline], 4)
    found = report(task, cases, f"{FOLDS}-fold cross-validation by group")
    return found.model_copy(update={"ablation": ablation})
