"""How each verdict has fared on real search results that nothing was tuned on."""

from collections import Counter
from collections.abc import Sequence

from verification.engine.evidence.findings import TrackRecord
from verification.engine.evidence.verdict.rules import CALLED
from verification.engine.learning.model import Model
from verification.engine.learning.records import Case

FEWEST_MEASURED = 20  # verdicts; a share of fewer says too little


def count_verdicts(cases: Sequence[Case]) -> dict[str, tuple[int, int]]:
    """Right and called verdicts, by language and verdict."""
    right: Counter[str] = Counter()
    called: Counter[str] = Counter()
    for case in cases:
        gold, answer, record = case.golds[0], case.answers[0], case.record
        if gold in CALLED and answer.label in CALLED and not (record.invented or record.tuned_on):
            key = f"{record.lang} {answer.label}"
            called[key] += 1
            right[key] += answer.label == gold
    return {key: (right[key], total) for key, total in sorted(called.items())}


def track_record(model: Model, language: str, label: str) -> TrackRecord | None:
    right, total = model.card.settings.get("track_record", {}).get(f"{language} {label}", (0, 0))
    return TrackRecord(right, total) if total >= FEWEST_MEASURED else None
