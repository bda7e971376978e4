"""When the evidence is enough for a verdict, and how such verdicts have fared."""

from collections import Counter
from collections.abc import Sequence

from verification.engine.evidence.findings import TrackRecord, VerdictLabel
from verification.engine.learning.heads import Array
from verification.engine.learning.model import Model
from verification.engine.learning.records import Case

DECISIVE = 0.65  # the confidence at which an origin is for or against
SURE = 0.75  # the probability that a verdict needs
VERY_SURE = 0.9
FEWEST_MEASURED = 20  # verdicts; a share of fewer says too little
CALLED = (VerdictLabel.SUPPORTED, VerdictLabel.REFUTED)


def decide(p_true: float, sides: Array) -> VerdictLabel:
    """`sides` has each origin's support and refutation. A score alone never gives a verdict."""
    supporting, refuting = (sides >= DECISIVE).sum(axis=0)
    # Pages repeat false claims far more often than they deny true ones, so support needs more.
    if p_true >= SURE and supporting > 2 * refuting:
        return VerdictLabel.SUPPORTED
    if p_true <= 1 - SURE and refuting > supporting:
        return VerdictLabel.REFUTED
    return VerdictLabel.CONFLICTING if supporting and refuting else VerdictLabel.INSUFFICIENT


def tally(cases: Sequence[Case]) -> dict[str, tuple[int, int]]:
    """Right and called verdicts on real claims, by language and sureness."""
    right: Counter[str] = Counter()
    called: Counter[str] = Counter()
    for case in cases:
        gold, answer = case.golds[0], case.answers[0]
        if gold in CALLED and answer.label in CALLED and not case.record.invented:
            key = _key(case.record.lang, answer.score)
            called[key] += 1
            right[key] += answer.label == gold
    return {key: (right[key], total) for key, total in sorted(called.items())}


def track_record(model: Model, language: str, p_true: float) -> TrackRecord | None:
    right, total = model.card.settings.get("track_record", {}).get(_key(language, p_true), (0, 0))
    return TrackRecord(right, total) if total >= FEWEST_MEASURED else None


def _key(language: str, p_true: float) -> str:
    return f"{language} {'very sure' if max(p_true, 1 - p_true) >= VERY_SURE else 'sure'}"
