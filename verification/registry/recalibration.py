"""Keep true what an adapted model tells journalists about itself.

Its track record and its flag's cuts were measured before the desk's records moved its scores.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.special import expit, logit

from verification.engine.flags import thresholds
from verification.engine.flags.task import FlagTask
from verification.engine.flags.thresholds import HeldOut
from verification.engine.learning.heads import Array
from verification.engine.learning.model import Model
from verification.engine.learning.records import Case
from verification.engine.learning.training import AnyTask


def recalibrate(
    task: AnyTask,
    model: Model,
    before: Sequence[Case],
    after: Sequence[Case],
    folds: Mapping[int, Model] | None = None,
) -> Model:
    """`before` has the base model's answers to the records, and `after` those of `folds`."""
    if not isinstance(task, FlagTask):
        return task.conclude(model, after, folds or {})

    def log_odds(cases: Sequence[Case]) -> Array:
        return _log_odds(np.array([task.oriented(case.answers[0].score) for case in cases]))

    # Editors decide only on raised flags, so confirming most of them lifts every score, and with
    # it the false alarms. The cuts rise as far. They never fall: the texts that they were set
    # from are not on this machine, so nothing could show that a lower cut is safe.
    moved = log_odds(after) - log_odds(before)
    innocent = np.array([case.golds[0] != task.suspect for case in after])
    lift = max(0, moved.mean(), moved[innocent].mean() if innocent.any() else 0)

    def lifted(scores: Array) -> Array:
        return np.asarray(expit(_log_odds(scores) + lift))

    inherited = {
        language: HeldOut(tuple(map(lifted, found.ordinary)), lifted(found.suspect))
        for language, found in thresholds.held_out(model).items()
    }
    # With enough ordinary texts, the desk's own records validate a language that had none.
    return thresholds.keep_held_out(model, task.held_out(after) | inherited)


def _log_odds(scores: Array) -> Array:
    return np.asarray(logit(np.clip(scores.astype(float), 1e-6, 1 - 1e-6)))
