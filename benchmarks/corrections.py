"""Do a few corrections from an unseen domain improve a model on the rest of that domain?

python -m benchmarks.corrections DATA WORK [TASK…]

WORK is the folder that `python -m training.prepare` fills.

A model is trained without the domain, and then adapted to records drawn from it at random, as
signed-off checks give them. It is measured on other claims and groups of the domain, and on
held-out records of its own sets, where it should lose nothing.
"""

import random
import sys
import tempfile
from pathlib import Path

from benchmarks.screens import open_desk

# The sets that the model is trained on, and the domain that it has not seen.
TRIALS = {
    "stance": (["stories"], ["emergent", "fnc1"]),
    "checkworthy": (["ct24_en", "ct24_es"], ["ct24_ar"]),
    "promotion": (["ftd"], ["wikipedia"]),
    "fabrication": (["amt"], ["celebrity"]),
}
CORRECTIONS = (40, 200)
TRAINED_ON = 1000  # records of each set, at most
TESTED_ON = 600
EMBEDDED = ("meaning", "opening")  # feature groups


def split(task, paths):
    """A set's records in two shuffled parts that share no claim or group: three fifths, and two."""
    from verification.console.terminal import read_files
    from verification.engine.learning.folds import fold_of

    records = list(task.grouped(read_files(task, paths)))
    random.Random(0).shuffle(records)
    first = [record for record in records if fold_of(task.fold_key(record)) < 3]
    return first, [record for record in records if fold_of(task.fold_key(record)) >= 3]


def fitted(task, records, tools):
    """Without the sentence embedding, which would take most of the time."""
    groups = [group for group in task.recipes[task.default_recipe].groups if group not in EMBEDDED]
    blank = task.blank_model(task.default_recipe, groups)
    model = task.fit(blank, records, list(task.describe(records, blank.card.groups, tools)))
    return model.keeping_rows()


def trial(name, folder):
    from verification.engine.learning.adaptation import adapt
    from verification.engine.learning.training import score
    from verification.engine.tasks import get_task
    from verification.registry.candidates import training_tools

    task, tools, (known, domain) = get_task(name), training_tools(), TRIALS[name]
    files = {path.name.partition(".")[0]: path for path in (folder / name).iterdir()}
    parts = [split(task, [files[found]]) for found in known]
    base = fitted(task, [record for seen, _ in parts for record in seen[:TRAINED_ON]], tools)
    own = [record for _, held in parts for record in held[: TESTED_ON // len(parts)]]
    corrected, rest = split(task, [files[found] for found in domain])

    def measured(model, records):
        return f"{task.measure(score(task, model, records[:TESTED_ON], tools))[task.headline]:.3f}"

    for count in CORRECTIONS:
        adapted = adapt(task, base, corrected[:count], tools).model
        alone = fitted(task, corrected[:count], tools)
        cells = [
            f"{name}, {task.headline}",
            f"{', '.join(known)} → {', '.join(domain)}",
            str(count),
            *(f"{measured(base, part)}, {measured(adapted, part)}" for part in (rest, own)),
            f"{measured(alone, rest)}, {measured(alone, own)}",
        ]
        print("| " + " | ".join(cells) + " |", flush=True)


def main():
    print(
        "| Task | Trained on → adapted to | Records | New sets: before, after "
        "| First sets: before, after | Those records alone: new, first |\n" + "|---" * 6 + "|"
    )
    with tempfile.TemporaryDirectory() as home:
        open_desk(home)
        for name in sys.argv[3:] or TRIALS:
            trial(name, Path(sys.argv[2 if name == "stance" else 1]))


if __name__ == "__main__":
    main()
