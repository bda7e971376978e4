"""Re-rank a shortlist of fact-checks, and say which are close enough to show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import expit, logit

from verification.engine.learning.heads import Array, Matrix, fit_head
from verification.engine.learning.model import Model
from verification.engine.learning.records import Answer, Case
from verification.engine.learning.task import Recipe, Task
from verification.engine.matching.fact_checks import plain
from verification.engine.matching.features import WORD_FEATURES, word_features
from verification.engine.matching.records import MatchingRecord
from verification.engine.tools import Tools

MATCH, OTHER = "match", "other"
SHOWN_FROM = 0.55  # the least probability of a match that a journalist sees
DEPTH = 5
_ACROSS = "across_languages"  # a head that reads no words, since two languages share none
# That head also has a say within one language: claims that people type are reworded more freely
# than the posts that the model learns from.
_MEANING_SHARE = 1 / 3


@dataclass(frozen=True)
class Shortlist:
    ids: list[str]
    is_foreign: Array
    groups: dict[str, Array]


def _regression() -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(C=3, max_iter=1000)


class MatchingTask(Task[MatchingRecord, Shortlist]):
    name = "matching"
    labels = (MATCH, OTHER)
    positive = MATCH
    headline = "mrr_at_5"
    record_type = MatchingRecord
    recipes = {
        "default": Recipe(
            "Shared words, sentence embeddings and the cross-encoder",
            ("words", "embedding", "cross_encoder"),
            _regression,
        ),
        "quick": Recipe(
            "Shared words and sentence embeddings", ("words", "embedding"), _regression
        ),
    }

    def golds(self, record: MatchingRecord) -> list[str | None]:
        return [MATCH if one.id in record.matches else OTHER for one in record.candidates]

    def fold_key(self, record: MatchingRecord) -> str:
        """Posts about one fact-check are held out together."""
        return record.group or min(record.matches, default=record.text)

    def describe(
        self, records: Sequence[MatchingRecord], groups: Sequence[str], tools: Tools
    ) -> Iterator[Shortlist]:
        for record in records:
            fact_checks = [one.fact_check for one in record.candidates]
            shared_words = [word_features(record, one) for one in fact_checks]
            found = {
                "words": np.reshape(shared_words, (-1, WORD_FEATURES)),
                "embedding": np.reshape([5 * one.cosine for one in record.candidates], (-1, 1)),
            }
            if "cross_encoder" in groups:
                claim = plain(record.text)
                logits = tools.encoders.relevance([(claim, one.passage) for one in fact_checks])
                found["cross_encoder"] = np.reshape(logits / 5, (-1, 1))
            is_foreign = np.array([one.language != record.lang for one in fact_checks], dtype=bool)
            yield Shortlist([one.id for one in record.candidates], is_foreign, found)

    def matrix(self, model: Model, examples: Sequence[Shortlist]) -> Matrix:
        return _rows(examples, model.card.groups)

    def fit(
        self, model: Model, records: Sequence[MatchingRecord], examples: Sequence[Shortlist]
    ) -> Model:
        model = super().fit(model, records, examples)
        golds = [str(gold) for record in records for gold in self.golds(record)]
        across = fit_head(_regression(), _rows(examples, _meaning(model)), golds)
        return replace(model, heads={**model.heads, _ACROSS: across})

    def answer(self, model: Model, examples: Sequence[Shortlist]) -> list[list[Answer]]:
        return [self._answer(model, example) for example in examples]

    def _answer(self, model: Model, example: Shortlist) -> list[Answer]:
        same = model.probabilities(self.matrix(model, [example]), [MATCH])
        across = model.probabilities(_rows([example], _meaning(model)), [MATCH], _ACROSS)
        blended = expit((1 - _MEANING_SHARE) * logit(same) + _MEANING_SHARE * logit(across))
        # Shared words can only help a foreign pair: its language may have been misjudged.
        foreign = np.maximum(across, blended)
        scores = np.where(example.is_foreign, foreign[:, 0], blended[:, 0]).tolist()
        return [
            Answer(MATCH if score >= SHOWN_FROM else OTHER, score, {"id": name})
            for name, score in zip(example.ids, scores, strict=True)
        ]

    def measure(self, cases: Sequence[Case]) -> dict[str, float]:
        """`false_matches` is the share of claims that show a match once the true one is removed."""
        rows = []
        for case in cases:
            true = set(case.record.matches)
            ranks = [at for at, name in enumerate(_best(case.answers), 1) if name in true]
            strong = {answer.extra["id"] for answer in case.answers if answer.label == MATCH}
            rows.append([1 / ranks[0] if ranks else 0, bool(strong & true), bool(strong - true)])
        names = ("mrr_at_5", "true_shown", "false_matches")
        return dict(zip(names, np.mean(rows, axis=0).tolist(), strict=True)) if rows else {}

    def annotate(self, line: dict[str, Any], answers: Sequence[Answer]) -> dict[str, Any]:
        return {**line, "matches": _best(answers)}


def _best(answers: Sequence[Answer]) -> list[str]:
    ranked = sorted(answers, key=lambda answer: -answer.score)
    return list(dict.fromkeys(answer.extra["id"] for answer in ranked))[:DEPTH]


def _meaning(model: Model) -> list[str]:
    return [group for group in model.card.groups if group != "words"] or ["embedding"]


def _rows(examples: Sequence[Shortlist], groups: Sequence[str]) -> Array:
    return np.vstack([np.hstack([one.groups[group] for group in groups]) for one in examples])
