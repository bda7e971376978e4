"""Measure the promotion and fabrication flags, and the time that all three flags take.

    python -m benchmarks.flags quality DATA EXTRA TASK [RECIPE…]
    python -m benchmarks.flags set-aside DATA EXTRA TASK [OTHER_RECIPE…]
    python -m benchmarks.flags rates DATA EXTRA TASK
    python -m benchmarks.flags transfer DATA EXTRA
    python -m benchmarks.flags time DATA

EXTRA is the folder that `flag_data.py` wrote. `quality` is for making choices, and never reads the
quarter of the records that is set aside.
"""

import sys
import time
import zlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from benchmarks import paid_passages
from benchmarks.flag_data import read
from verification.engine.encoders.store import output_cache_path
from verification.engine.flags.assess import assess
from verification.engine.flags.thresholds import DEFAULT_THRESHOLD, operating_points
from verification.engine.learning import training
from verification.engine.learning.records import Case
from verification.engine.retrieval.results import Article
from verification.engine.tasks import get_task
from verification.engine.tools import shipped_tools

UNUSED = ("puffery_sentences", "ax_to_grind")  # single sentences and headlines, nearly all
MEASURES = ("auc", "macro_f1")
LIKE_LENGTH = 1.25  # the most by which the lengths of two compared texts may differ, as a ratio


def load(task: Any, *folders: str) -> list[Any]:
    """A set in a later folder takes the place of one with the same name."""
    paths = [path for folder in folders for path in sorted(Path(folder, task.name).glob("*.gz"))]
    files = {path.name.partition(".")[0]: path for path in paths}
    records = [
        task.record_type(**line, data_set=name)
        for name, path in files.items()
        if name not in UNUSED
        for line in read(path.with_name(name))
    ]
    return list(task.grouped(records))


def is_set_aside(task: Any, record: Any, quarter: int = 0) -> bool:
    return zlib.crc32(task.fold_key(record).encode()) % 4 == quarter


def parted(task: Any, pairs: Sequence[tuple[Any, Any]], quarter: int = 0) -> tuple[Any, Any, Any]:
    """A model and its cuts from three quarters of the records, those records, and the rest."""
    held = [pair for pair in pairs if is_set_aside(task, pair[0], quarter)]
    seen = list(zip(*(p for p in pairs if not is_set_aside(task, p[0], quarter)), strict=True))
    blank = task.blank_model(task.default_recipe)
    model = task.conclude(task.fit(blank, *seen), *training.hold_out(task, blank, *seen))
    return model, seen, held


def described(task: Any, records: Sequence[Any], recipes: Sequence[str]) -> list[tuple[Any, Any]]:
    groups = list(dict.fromkeys(g for recipe in recipes for g in task.recipes[recipe].groups))
    examples = task.describe(records, groups, shipped_tools(output_cache_path()))
    return list(zip(records, examples, strict=True))


def answered(task: Any, model: Any, pairs: Sequence[tuple[Any, Any]]) -> list[Case]:
    answers = task.answer(model, [example for _, example in pairs])
    return [Case(r, [r.label], answer) for (r, _), answer in zip(pairs, answers, strict=True)]


def print_figures(task: Any, cases: Sequence[Case]) -> None:
    for name in dict.fromkeys(case.record.data_set for case in cases):
        figures = task.measure([case for case in cases if case.record.data_set == name])
        if "auc" in figures:
            print(f"  {name:20}", *(f"{m} {figures[m]:.3f}" for m in MEASURES if m in figures))


def print_states(task: Any, cases: Sequence[Case]) -> None:
    """How many of the assessed real cases and ordinary texts raise the flag."""
    states = defaultdict(list)
    for case in cases:
        suspect, extra = case.golds[0] == task.suspect, case.answers[0].extra
        if not extra["reason"] and (suspect or task.is_ordinary(case.record)):
            kind = "caught" if suspect else "false alarms"
            states[extra["language"], case.record.data_set, kind].append(extra["state"])
    for (language, name, kind), found in sorted(states.items()):
        print(f"  {language} {name:20} {kind:12} {found.count('raised')} of {len(found)}")


def like_length_auc(task: Any, cases: Sequence[Case]) -> float:
    """Over the pairs of a real case and an ordinary text that are of about one length."""
    rows = np.array([(case.answers[0].score, len(case.record.text.split())) for case in cases])
    suspect = np.array([case.golds[0] == task.suspect for case in cases])
    scores, lengths = (rows[suspect, None] / rows[None, ~suspect]).transpose(2, 0, 1)
    return float(np.mean(scores[abs(np.log(lengths)) < np.log(LIKE_LENGTH)] > 1))


def quality(data: str, extra: str, name: str, *recipes: str) -> None:
    task: Any = get_task(name)
    records = [record for record in load(task, data, extra) if not is_set_aside(task, record)]
    pairs = described(task, records, recipes or tuple(task.recipes))
    for recipe in recipes or task.recipes:
        print(recipe, flush=True)
        cases, _ = training.hold_out(task, task.blank_model(recipe), *zip(*pairs, strict=True))
        print_figures(task, cases)


def set_aside(data: str, extra: str, name: str, *others: str) -> None:
    task: Any = get_task(name)
    pairs = described(task, load(task, data, extra), (task.default_recipe, *others))
    model, seen, held = parted(task, pairs)
    # The desk's other articles are taken from the training sets.
    lines = [line for line in read(Path(data, "desk/articles")) if line["lang"] == "en"]
    (innocent,) = set(task.labels) - {task.suspect}
    news = [task.record_type(**line, label=innocent, data_set="desk") for line in lines]
    cases = answered(task, model, held + described(task, news, [task.default_recipe]))
    print_figures(task, cases)
    print_states(task, cases)
    for point in operating_points(model, DEFAULT_THRESHOLD):
        print(f"  {point.language} states {task.stated_false_alarms(point)}")
    if name == "promotion":
        paid_passages.report(task, model, [record for record, _ in held])
    for recipe in others:
        print(recipe)
        print_figures(task, answered(task, task.fit(task.blank_model(recipe), *seen), held))


def rates(data: str, extra: str, name: str) -> None:
    """Each quarter is set aside in turn, since one alone is too small to test a rate of 3%."""
    task: Any = get_task(name)
    pairs = described(task, load(task, data, extra), [task.default_recipe])
    turns = (parted(task, pairs, quarter) for quarter in range(4))
    print_states(task, [case for model, _, held in turns for case in answered(task, model, held)])


def transfer(data: str, extra: str) -> None:
    """The fabrication flag on each corpus, when neither its model nor its cuts have seen it."""
    task: Any = get_task("fabrication")
    pairs = described(task, load(task, data, extra), [task.default_recipe])
    blank = task.blank_model(task.default_recipe)
    folded, _ = training.hold_out(task, blank, *zip(*pairs, strict=True))
    for name in dict.fromkeys(record.data_set for record in load(task, data)):
        model = task.fit(blank, *zip(*(p for p in pairs if p[0].data_set != name), strict=True))
        model = task.conclude(model, [case for case in folded if case.record.data_set != name], {})
        cases = answered(task, model, [pair for pair in pairs if pair[0].data_set == name])
        aside = [case for case in cases if is_set_aside(task, case.record)]
        print_figures(task, cases)
        whole, part = like_length_auc(task, cases), like_length_auc(task, aside)
        print(f"  AUC at like length {whole:.3f}, and {part:.3f} on the part set aside")
        print_states(task, cases)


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
    COMMANDS: dict[str, Any] = {
        "quality": quality,
        "set-aside": set_aside,
        "rates": rates,
        "transfer": transfer,
        "time": timings,
    }
    COMMANDS[sys.argv[1]](*sys.argv[2:])
