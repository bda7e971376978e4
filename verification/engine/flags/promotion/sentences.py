"""A second classifier, which reads each sentence alone and so finds one paid passage in a report.

No sentence needs a label. It learns from promotional texts that have only a few sentences of their
own: short ones, and those whose other sentences are also in a neutral text.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import logit

from verification.engine.flags.article_text import ArticleText
from verification.engine.flags.cues import selling_cues
from verification.engine.flags.feature_groups import (
    FeatureGroup,
    Grams,
    Measures,
    TrainingRows,
    fit_groups,
    group_columns,
)
from verification.engine.flags.text_task import TextRecord, logistic
from verification.engine.flags.thresholds import FEWEST_ORDINARY
from verification.engine.learning.heads import Array, fit_head
from verification.engine.learning.model import Model

NAME = "sentences"  # of the feature group, of its head, and of its setting
_WORDS, _CUES, _VECTORS = (f"sentence_{name}" for name in ("words", "cues", "vectors"))
_GROUPS: dict[str, FeatureGroup] = {
    _WORDS: Grams("words", (1, 2)),
    _CUES: Measures(selling_cues, 0.25),
    _VECTORS: Measures(lambda text: text.word_vectors, 0.5, one_scale=True),
}
_SHORTEST = 6  # words
_FEWEST_PAID = 20  # sentences, to learn from
_MOST_PAID = 3  # sentences of its own that a text may have, for all of them to count as paid
_DRAWN, _DRAWN_FROM_NEWS = 2, 6  # sentences of each neutral text
_NOT_NEWS = 0.3  # the weight of a neutral text of another genre, where selling is less out of place
_CONTEXT = 0.75  # of the text's mean odds are taken off, since a review praises throughout
_ALONE = 0.35  # of its lead is lost by a sentence whose neighbours do not sell
_RARE = 0.01  # the share of ordinary texts in which a sentence comes near the bar
_MARGIN = 0.5  # without it, sentences use up the false alarms that whole texts need


@dataclass(frozen=True)
class Sentence:
    text: str
    values: dict[str, Any]


def read(text: ArticleText) -> list[Sentence]:
    found = [sentence for sentence in text.sentences if sentence.count(" ") + 1 >= _SHORTEST]
    # In one call, which is much quicker than one for each sentence.
    vectors = text.encoders.word_vectors(found).astype(np.float16)
    parts = map(text.part, found)
    return [
        Sentence(
            part.tidied,
            {_VECTORS: vector, **{name: _GROUPS[name].read(part) for name in (_WORDS, _CUES)}},
        )
        for part, vector in zip(parts, vectors, strict=True)
    ]


def prominence(model: Model, sentences: Sequence[Sentence], language: str) -> Array:
    """Above zero for a sentence that stands out more than nearly any in an ordinary article."""
    if NAME not in model.heads or not sentences:
        return np.zeros(0)
    bar = model.card.settings[NAME].get(language, model.card.settings[NAME][""])
    return np.asarray(in_context(_log_odds(model, sentences)) - bar)


def in_context(odds: Array) -> Array:
    """The log-odds of a text's sentences, each beside its neighbours and the whole."""
    mean = odds.mean()
    padded = np.pad(np.maximum(odds, mean), 1, constant_values=mean)
    lead = np.maximum(odds - np.maximum(padded[:-2], padded[2:]), 0)
    return np.asarray(odds - _ALONE * lead - _CONTEXT * mean)


def fit(
    model: Model,
    records: Sequence[TextRecord],
    texts: Sequence[Sequence[Sentence]],
    languages: Sequence[str],
) -> Model:
    """Add the sentence head to a model, if the records can teach one and set its bar."""
    rows = list(zip(records, texts, languages, strict=True))
    neutral = [row for row in rows if row[0].label == "neutral"]
    unpaid = {sentence.text for _, text, _ in neutral for sentence in text}
    paid = [
        (sentence, "promotional", record.weight)
        for record, text, _ in rows
        if record.label == "promotional" and record.weight
        if len(own := [s for s in text if s.text not in unpaid]) <= _MOST_PAID
        for sentence in own
    ]
    plain: list[tuple[Sentence, str, float]] = []
    unseen: dict[str, list[list[Sentence]]] = defaultdict(list)
    chance = random.Random(0)
    for record, text, language in neutral:
        count, weight = (_DRAWN_FROM_NEWS, 1) if record.is_news else (_DRAWN, _NOT_NEWS)
        drawn = chance.sample(range(len(text)), min(count, len(text))) if record.weight else []
        plain += [(text[at], "neutral", weight * record.weight) for at in drawn]
        if record.is_news and (rest := [s for at, s in enumerate(text) if at not in drawn]):
            unseen[language].append(rest)
    if len(paid) < _FEWEST_PAID or not plain or not unseen:
        return model

    model = _with_head(model, *zip(*paid, *plain, strict=True))
    # The head is bolder in a language that it knows well, so each gets its own bar.
    highest = {language: _highest(model, own) for language, own in unseen.items()}
    highest = {key: own for key, own in highest.items() if len(own) >= FEWEST_ORDINARY} | {
        "": np.concatenate(list(highest.values()))
    }
    bars = {
        key: round(float(np.quantile(own, 1 - _RARE)) + _MARGIN, 3) for key, own in highest.items()
    }
    return model.with_settings(**{NAME: bars})


def _with_head(
    model: Model, sentences: Sequence[Sentence], labels: Sequence[str], weights: Sequence[float]
) -> Model:
    values, weight = [sentence.values for sentence in sentences], np.array(weights, float)
    training = TrainingRows(np.array(labels) == "promotional", np.zeros(len(labels)), weight)
    arrays = fit_groups(_GROUPS, values, training)
    head = fit_head(logistic(10), group_columns(_GROUPS, arrays, values), list(labels), weight)
    return replace(model, heads={**model.heads, NAME: head}, arrays={**model.arrays, **arrays})


def _log_odds(model: Model, sentences: Sequence[Sentence]) -> Array:
    rows = group_columns(_GROUPS, model.arrays, [sentence.values for sentence in sentences])
    return np.asarray(
        logit(model.probabilities(rows, ["promotional"], NAME)[:, 0].clip(1e-7, 1 - 1e-7))
    )


def _highest(model: Model, texts: Sequence[Sequence[Sentence]]) -> Array:
    odds = _log_odds(model, [sentence for text in texts for sentence in text])
    parts = np.split(odds, np.cumsum([*map(len, texts[:-1])], dtype=int))
    return np.array([in_context(part).max() for part in parts])
