"""Measure the shipped verdict on claims that no model was trained or tuned on.

python -m benchmarks.verdicts DATA
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from training.files import Line, read
from training.prepare import sample, true_or_false
from verification.engine.encoders.store import output_cache_path
from verification.engine.learning import metrics, training
from verification.engine.tasks import get_task
from verification.engine.tools import Tools, shipped_tools

# Lines of each set, from the half that is set aside. Training measures the other searched sets.
MEASURED = {
    "averitec": 300,
    "climate_fever": 200,
    "declare_politifact": 120,
    "factcheck_bench": 80,
    "urdufactbench": 80,
}
SWAPPED = 40  # claims of each set
TASK = get_task("verdict")


def answers(lines: list[Line], tools: Tools) -> list:
    records = [TASK.record_type.model_validate(line) for line in lines]
    return training.score(TASK, tools.models["verdict"], records, tools)


def with_unrelated_evidence(lines: list[Line]) -> Iterator[Line]:
    for line, other in zip(lines, [*lines[1:], lines[0]], strict=True):
        yield other | {"claim": line["claim"]}


def main(data: Path) -> None:
    tools, swapped = shipped_tools(output_cache_path()), []
    for name, size in MEASURED.items():
        lines = sample(true_or_false(data / f"verdict/{name}.jsonl.gz"), size, set_aside=True)
        cases = answers(lines, tools)
        figures = metrics.with_intervals(cases, [case.record.claim for case in cases], TASK.measure)
        print(f"{name}, {len(lines)}:", *(f"{k} {v}" for k, v in figures.items()), sep="\n  ")
        swapped += with_unrelated_evidence(lines[:SWAPPED])

    labels = [case.answers[0].label for case in answers(swapped, tools)]
    silent = labels.count("insufficient") + labels.count("not_checkable")
    print(f"another claim's evidence: no side taken for {silent} of {len(labels)}")

    lines = read(Path(__file__).with_name("verdict_cases.jsonl"))
    pairs = [(case.record.label, case.answers[0].label) for case in answers(lines, tools)]
    right = sum(gold == label for gold, label in pairs)
    opposite = sum(set(pair) == {"supported", "refuted"} for pair in pairs)
    print(f"invented cases: {right} right and {opposite} opposite, of {len(pairs)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
