"""Measure the flags: each recipe by cross-validation, and the time that the shipped models take.

    python -m benchmarks.flags quality DATA EXTRA TASK [RECIPE…]
    python -m benchmarks.flags transfer DATA
    python -m benchmarks.flags time DATA

EXTRA is the folder that `flag_data.py` wrote.
"""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.flag_data import read
from verification.engine.encoders.store import output_cache_path
from verification.engine.flags import thresholds
from verification.engine.flags.assess import assess
from verification.engine.learning import training
from verification.engine.learning.records import Case
from verification.engine.retrieval.results import Article
from verification.engine.tasks import get_task
from verification.engine.tools import shipped_tools

UNUSED = ("puffery_sentences", "ax_to_grind")  # single sentences and headlines, nearly all
MEASURES = ("auc", "macro_f1", "pan_f1", "c_at_1")


def load(task: Any, *folders: Path) -> list[Any]:
    files = [path for folder in folders for path in sorted((folder / task.name).glob("*.gz"))]
    return [
        task.record_type(**line, data_set=name)
        for path in files
        if (name := path.name.partition(".")[0]) not in UNUSED
        for line in read(path.with_name(name))
    ]


def print_figures(task: Any, cases: Sequence[Case]) -> None:
    for name in dict.fromkeys(case.record.data_set for case in cases):
        figures = task.measure([case for case in cases if case.record.data_set == name])
        if "auc" in figures:
            print(f"  {name:20}", *(f"{m} {figures[m]:.3f}" for m in MEASURES if m in figures))


def print_states(task: Any, model: Any, cases: Sequence[Case], examples: Sequence[Any]) -> None:
    """Each fold's cuts come from the other folds, so that the rates are of unseen texts too.

    A language with too few texts for that takes its cut from all the folds.
    """
    folds = [training.fold_of(task.fold_key(case.record)) for case in cases]
    states: dict[tuple[str, str, bool], Counter[str]] = defaultdict(Counter)
    for fold in set(folds):
        others = [case for case, own in zip(cases, folds, strict=True) if own != fold]
        unseen = {lang: found for lang, found in task.held_out(others).items() if found.validated}
        cut = thresholds.keep_held_out(model, task.held_out(cases) | unseen)
        for case, example, own in zip(cases, examples, folds, strict=True):
            suspect = case.golds[0] == task.suspect
            if own == fold and case.golds[0] and (suspect or task.is_ordinary(case.record)):
                state = task.flag(cut, example, task.oriented(case.answers[0].score)).state
                states[example.language, case.record.data_set, suspect][state] += 1
    for (language, name, suspect), found in sorted(states.items()):
        if (total := found.total()) > found["not_assessed"]:
            print(
                f"  {language} {name:20} {'suspect ' if suspect else 'ordinary'} {total:4}",
                f"raised {found['raised'] / total:.1%}",
                f"assessed {1 - found['not_assessed'] / total:.0%}",
            )


def quality(data: str, extra: str, name: str, *recipes: str) -> None:
    task: Any = get_task(name)
    records = task.grouped(load(task, Path(data), Path(extra)))
    recipes = recipes or tuple(task.recipes)
    groups = list(dict.fromkeys(g for recipe in recipes for g in task.recipes[recipe].groups))
    examples = list(task.describe(records, groups, shipped_tools(output_cache_path())))
    for recipe in recipes:
        print(recipe, flush=True)
        blank = task.blank_model(recipe)
        cases, _ = training.hold_out(task, blank, records, examples)
        print_figures(task, cases)
        if recipe == task.default_recipe:
            print_states(task, blank, cases, examples)


def transfer(data: str) -> None:
    """The fabrication recipes on a corpus that they never saw."""
    task, tools = get_task("fabrication"), shipped_tools(output_cache_path())
    records = load(task, Path(data))
    for recipe in (task.default_recipe, "encoder"):
        print(recipe)
        blank = task.blank_model(recipe)
        pairs = list(zip(records, task.describe(records, blank.card.groups, tools), strict=True))
        for name in dict.fromkeys(record.data_set for record in records):
            seen = [pair for pair in pairs if pair[0].data_set != name]
            model = task.fit(blank, *zip(*seen, strict=True))
            held = [pair for pair in pairs if pair[0].data_set == name]
            answers = task.answer(model, [example for _, example in held])
            rows = zip(held, answers, strict=True)
            print_figures(task, [Case(record, [record.label], a) for (record, _), a in rows])


def timings(data: str) -> None:
    tools, stories = shipped_tools(), defaultdict(list)
    for story in read(Path(data) / "library/reuters"):
        stories[story["author"]].append(story["text"])
    for words, known in ((1000, 0), (1000, 5), (1000, 10), (10_000, 10)):
        spent = []
        for own in stories.values():
            article = Article("\n".join(own[10:])[: words * 6], author="A reporter")
            start = time.process_time()
            assess(article, "en", tools, own[:known])
            spent.append(1000 * (time.process_time() - start))
        print(f"{words} words, {known} known texts: median {median(spent):.0f} CPU-ms,", end=" ")
        print(f"first {spent[0]:.0f}")


if __name__ == "__main__":
    COMMANDS: dict[str, Any] = {"quality": quality, "transfer": transfer, "time": timings}
    COMMANDS[sys.argv[1]](*sys.argv[2:])
