"""Do a few corrections from an unseen domain improve a model on the rest of that domain?

python -m benchmarks.corrections DATA [TASK…]

A model is trained without the domain, and then adjusted with records drawn from it at random, as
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
    "stance": (["ans", "factcheck_bench"], "healthver"),
    "checkworthy": (["ct24_en", "ct24_es"], "ct24_ar"),
    "promotion": (["ftd"], "wikipedia"),
    "fabrication": (["amt"], "celebrity"),
}
CORRECTIONS = (40, 200)
TRAINED_ON = 1000  # records of each set, at most
TESTED_ON = 600


def split(task, path):
    """A set's records in two shuffled parts that share no claim or group: three fifths, and two."""
    from verification.console.terminal import read_files
    from verification.engine.learning.training import fold_of

    records = list(task.grouped(read_files(task, [path])))
    random.Random(0).shuffle(records)
    first = [record for record in records if fold_of(task.fold_key(record)) < 3]
    return first, [record for record in records if fold_of(task.fold_key(record)) >= 3]


def fitted(task, records, tools):
    from verification.engine.learning.anchors import with_anchors

    blank = task.blank_model(task.default_recipe)
    model = task.fit(blank, records, list(task.describe(records, blank.card.groups, tools)))
    return with_anchors(task, model, records, tools)


def trial(name, data):
    from verification.engine.learning.adaptation import adapt
    from verification.engine.tasks import get_task
    from verification.registry.candidates import training_tools
    from verification.registry.comparisons import Benchmark

    task, tools, (known, domain) = get_task(name), training_tools(), TRIALS[name]
    parts = [split(task, data / name / f"{found}.jsonl.gz") for found in known]
    base = fitted(task, [record for seen, _ in parts for record in seen[:TRAINED_ON]], tools)
    own = [record for _, held in parts for record in held[: TESTED_ON // len(parts)]]
    corrected, rest = split(task, data / name / f"{domain}.jsonl.gz")

    def against(model, records):
        benchmark = Benchmark(task, base, records[:TESTED_ON], tools, lambda *_: None)
        return benchmark.against_model(model).figures[task.headline]

    for count in CORRECTIONS:
        adapted = adapt(task, base, corrected[:count], tools).model
        new, alone = against(adapted, rest), against(fitted(task, corrected[:count], tools), rest)
        cells = [
            f"{name}, {task.headline}",
            f"{' + '.join(known)} → {domain}",
            count,
            f"{new.baseline.value:.3f}",
            f"{new.candidate.value:.3f}",
            f"{new.gain.value:+.3f} ({new.gain.low:+.3f} to {new.gain.high:+.3f})",
            f"{alone.candidate.value:.3f}",
            f"{against(adapted, own).gain.value:+.3f}",
        ]
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def main():
    print(
        "| Task | Trained on → domain | Corrections | Before | After | Gain (95% interval) |",
        end="",
    )
    print(" Corrections alone | Change on its own sets |\n" + "|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as home:
        open_desk(home)
        for name in sys.argv[2:] or TRIALS:
            trial(name, Path(sys.argv[1]))


if __name__ == "__main__":
    main()
