"""Measure the shipped verdict on data that no model was trained or tuned on.

python -m benchmarks.verdicts DATA
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from platformdirs import user_cache_path

from training.prepare import Line, read
from verification.engine.learning import metrics, training
from verification.engine.tasks import get_task
from verification.engine.tools import Tools, shipped_tools

TUNED_ON = 1000  # averitec's first lines guided the rules, so they measure nothing
MEASURED = 600
SWAPPED = 60  # claims of each set
TASK = get_task("verdict")


def answers(lines: list[Line], tools: Tools, folder: Path) -> list:
    records = [TASK.record_type.model_validate(line | {"folder": str(folder)}) for line in lines]
    return training.score(TASK, tools.models["verdict"], records, tools)


def with_unrelated_evidence(lines: list[Line], seed: str) -> Iterator[Line]:
    chosen = Random(seed).sample(lines, min(SWAPPED, len(lines)))
    for line, other in zip(chosen, [*chosen[1:], chosen[0]], strict=True):
        yield other | {"claim": line["claim"]}


def main(data: Path) -> None:
    tools = shipped_tools(user_cache_path("factcheck") / "encoder-outputs.sqlite3")
    cases = answers(read(data / "verdict/averitec.jsonl.gz")[TUNED_ON:][:MEASURED], tools, data)
    figures = metrics.with_intervals(cases, [case.record.claim for case in cases], TASK.measure)
    print("averitec:", *(f"{name} {found}" for name, found in figures.items()), sep="\n  ")

    lines = read(Path(__file__).with_name("verdict_cases.jsonl"))
    pairs = [(case.record.label, case.answers[0].label) for case in answers(lines, tools, data)]
    right = sum(gold == label for gold, label in pairs)
    opposite = sum(set(pair) == {"supported", "refuted"} for pair in pairs)
    print(f"invented cases: {right} right and {opposite} opposite, of {len(pairs)}")

    for path in [*sorted(data.glob("verdict/*.gz")), data / "pages/ct19.jsonl.gz"]:
        swapped = list(with_unrelated_evidence(read(path), path.name))
        labels = [case.answers[0].label for case in answers(swapped, tools, path.parent)]
        print(
            f"{path.name}, another claim's evidence: {labels.count('insufficient')} insufficient "
            f"and {labels.count('not_checkable')} not checkable, of {len(labels)}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
