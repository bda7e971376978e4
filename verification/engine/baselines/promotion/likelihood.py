"""The paper's language models and grammars: one for each label, and how they differ on a text.

Both are tables of how often an outcome follows a context, so one group serves for both.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from verification.engine.flags.article_text import ArticleText
from verification.engine.flags.feature_groups import TrainingRows
from verification.engine.flags.hashing import runs
from verification.engine.learning.heads import Array, Matrix

_CELLS = 2**20
_SMOOTHING = 0.1


@dataclass(frozen=True)
class Events:
    """Ids of shape (orders, events). An event's probability is the mean over the orders."""

    outcomes: Array  # each with its context
    contexts: Array
    sentences: Array  # the number of the sentence that each event is in


def trigrams(units: Array) -> Events:
    """Each unit after the two before it, backing off to one and to none."""
    count = max(0, len(units) - 2)
    outcomes = [runs(units[3 - size :], size)[:count] for size in (1, 2, 3)]
    contexts = [runs(units[2 - size :], size, salt=9)[:count] for size in (0, 1, 2)]
    return Events(np.array(outcomes), np.array(contexts), np.zeros(count, int))


@dataclass(frozen=True)
class Likelihood:
    events: Callable[[ArticleText], Events]
    outcomes: int  # roughly how many there are, for smoothing
    by_sentence: bool = False

    def read(self, text: ArticleText) -> Events:
        return self.events(text)

    def fit(self, values: Sequence[Events], training: TrainingRows) -> dict[str, Array]:
        counts = np.zeros((2, _CELLS), np.uint32)
        for events, suspect in zip(values, training.suspect, strict=True):
            for ids in (events.outcomes, events.contexts):
                np.add.at(counts[int(suspect)], ids.ravel() % _CELLS, np.uint32(1))
        return {"counts": counts}

    def columns(self, values: Sequence[Events], arrays: Mapping[str, Array]) -> Matrix:
        return np.array([self._row(events, arrays["counts"]) for events in values], np.float32)

    def _row(self, events: Events, counts: Array) -> Array:
        if not len(events.sentences):
            return np.zeros(12 if self.by_sentence else 1)
        seen = counts[:, events.outcomes % _CELLS] + _SMOOTHING
        possible = counts[:, events.contexts % _CELLS] + _SMOOTHING * self.outcomes
        logs = np.log(np.minimum(seen / possible, 1).mean(axis=1))
        if not self.by_sentence:
            return np.array([logs[1].mean() - logs[0].mean()])
        sizes = np.bincount(events.sentences)
        means = np.array([np.bincount(events.sentences, log) / sizes for log in logs])
        neutral, promotional = np.array(
            [f(means, axis=1) for f in (np.mean, np.max, np.min, np.std)]
        ).T
        return np.concatenate([neutral, promotional, promotional - neutral])
