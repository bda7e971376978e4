"""Measures of a model's answers, and their confidence intervals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from verification.engine.learning.heads import Array
from verification.engine.learning.model import Measurement
from verification.engine.learning.records import Case

RESAMPLES = 200


def flatten(cases: Sequence[Case]) -> tuple[Array, Array, Array]:
    """The true labels, answered labels and scores of every labelled row."""
    rows = [
        (gold, answer.label, answer.score)
        for case in cases
        for gold, answer in zip(case.golds, case.answers, strict=True)
        if gold is not None
    ]
    golds, labels, scores = zip(*rows, strict=True) if rows else ((), (), ())
    return np.array(golds, dtype=str), np.array(labels, dtype=str), np.array(scores, dtype=float)


def f1(truth: Array, answered: Array) -> float:
    # Not scikit-learn's: its checks of the input would take most of a bootstrap's time.
    return float(2 * (truth & answered).sum() / max(1, truth.sum() + answered.sum()))


def macro_f1(golds: Array, labels: Array) -> float:
    return float(np.mean([f1(golds == name, labels == name) for name in np.unique(golds)]))


def auc(truth: Array, scores: Array) -> float:
    from sklearn.metrics import roc_auc_score

    return float(roc_auc_score(truth, scores))


def ndcg(gains: Array, scores: Array, depth: int = 20) -> float:
    """As CheckThat! defines it: rank 1 is undiscounted, and rank r counts 1 / log2(r)."""
    discounts = 1 / np.log2(np.maximum(np.arange(1, len(gains) + 1), 2))[:depth]
    found = gains[np.argsort(-scores, kind="stable")][:depth] @ discounts
    return float(found / (np.sort(gains)[::-1][:depth] @ discounts))


def classification(cases: Sequence[Case], positive: str) -> dict[str, float]:
    golds, labels, scores = flatten(cases)
    if not len(golds):
        return {}
    truth = golds == positive
    figures = {
        "macro_f1": macro_f1(golds, labels),
        "f1": f1(truth, labels == positive),
        "accuracy": float((golds == labels).mean()),
    }
    if 0 < truth.sum() < len(truth):
        figures["auc"] = auc(truth, scores)
    return figures


def with_intervals(
    cases: Sequence[Case],
    keys: Sequence[str],
    measure: Callable[[Sequence[Case]], dict[str, float]],
    resamples: int = RESAMPLES,
) -> dict[str, Measurement]:
    """Bootstrap whole groups, since the records of one group are not independent."""
    grouped: dict[str, list[Case]] = defaultdict(list)
    for key, case in zip(keys, cases, strict=True):
        grouped[key].append(case)
    groups = list(grouped.values())
    draws = np.random.default_rng(0).integers(len(groups), size=(resamples, len(groups)))
    samples = [measure([case for at in draw for case in groups[at]]) for draw in draws]
    figures = {}
    for name, value in measure(cases).items():
        spread = [sample[name] for sample in samples if name in sample] or [value]
        low, high = np.percentile(spread, [2.5, 97.5])
        figures[name] = Measurement(value=round(value, 4), low=round(low, 4), high=round(high, 4))
    return figures


def confusion(cases: Sequence[Case]) -> dict[str, dict[str, int]]:
    golds, labels, _ = flatten(cases)
    return {
        gold: dict(sorted(Counter(labels[golds == gold].tolist()).items()))
        for gold in np.unique(golds).tolist()
    }


def calibration(cases: Sequence[Case], positive: str) -> list[tuple[float, float, int]]:
    """For each tenth of the score's range: the mean score, the share of positives, the count."""
    golds, _, scores = flatten(cases)
    tenths = np.minimum(scores * 10, 9).astype(int)
    return [
        (
            round(float(scores[within].mean()), 4),
            round(float((golds[within] == positive).mean()), 4),
            int(within.sum()),
        )
        for within in (tenths == tenth for tenth in np.unique(tenths))
    ]
