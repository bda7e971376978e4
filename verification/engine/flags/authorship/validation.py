"""Measure the authorship model on a desk's own bylines, in a language that is new to it."""

from collections.abc import Mapping, Sequence

import numpy as np

from verification.engine.flags.authorship.problems import draw_problems
from verification.engine.flags.authorship.task import AuthorshipTask
from verification.engine.flags.thresholds import FEWEST_ORDINARY, HeldOut
from verification.engine.learning import metrics, training
from verification.engine.tools import Tools

FEWEST_AUTHORS = 5
LOWEST_AUC = 0.75
_MOST_BYLINES = 100
_FAILED = HeldOut((), np.zeros(0))


def validate(samples: Mapping[str, Sequence[str]], language: str, tools: Tools) -> HeldOut | None:
    """The scores of true and false bylines drawn from each author's samples.

    None while there are too few. If the model cannot tell these authors apart, there are no
    scores, which keeps the flag from being assessed in the language.
    """
    sizes = [len(own) for own in samples.values() if len(own) > 1]
    if len(sizes) < FEWEST_AUTHORS or sum(sizes) < FEWEST_ORDINARY:
        return None
    task = AuthorshipTask()
    problems = list(draw_problems(samples, language, _MOST_BYLINES))
    cases = training.score(task, tools.models[task.name], problems, tools)
    found = task.held_out(cases).get(language)
    if found is None or not found.validated or not len(found.suspect):
        return None
    scores = np.concatenate([found.suspect, *found.ordinary])
    false_byline = np.arange(len(scores)) < len(found.suspect)
    return found if metrics.auc(false_byline, scores) >= LOWEST_AUC else _FAILED
