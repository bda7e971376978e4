"""A flag that is learnt from single texts: promotion and fabrication."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from verification.engine.flags import thresholds
from verification.engine.flags.article_text import ArticleText
from verification.engine.flags.feature_groups import FeatureGroup, TrainingRows
from verification.engine.flags.flag import Cue, Flag, FlagState, Pointer, Reason, not_assessed
from verification.engine.flags.task import FlagTask, language_of
from verification.engine.learning.heads import Array, Matrix
from verification.engine.learning.model import Model
from verification.engine.learning.records import Record
from verification.engine.retrieval.results import Article, Link
from verification.engine.tools import Tools

POINTERS = 3
_LONGEST_ODDS = 8
_SENTENCES_WEIGHED = 40
_SHORTEST_POINTER = 6  # words
_WHOLE_TEXT_ONLY = "meaning"  # too slow to work out again for each sentence


class TextRecord(Record):
    text: str
    label: str | None = None
    genre: str = ""
    title: str = ""
    links: tuple[Link, ...] = ()
    labels: tuple[str, ...] = ()


@dataclass(frozen=True)
class TextExample:
    language: str
    obstacle: Reason | None
    values: Mapping[str, Any]  # by feature group
    markers: tuple[Pointer, ...] = ()


def logistic(strength: float) -> Any:
    # The dual problem is the small one, with far more n-grams than texts.
    return LogisticRegression(
        C=strength, solver="liblinear", dual=True, tol=0.01, max_iter=2000, random_state=0
    )


class TextFlagTask(FlagTask[TextRecord, TextExample]):
    record_type = TextRecord
    feature_groups: ClassVar[Mapping[str, FeatureGroup]]
    fewest_words: ClassVar[int]

    def is_ordinary(self, record: TextRecord) -> bool:
        return record.genre in ("news", "")

    def markers(self, text: ArticleText) -> tuple[Pointer, ...]:
        """Signs that no training set has, and that rules find instead."""
        return ()

    def obstacle(self, text: ArticleText, markers: Sequence[Pointer]) -> Reason | None:
        return Reason.TOO_SHORT if text.word_count < self.fewest_words else None

    def describe(
        self, records: Sequence[TextRecord], groups: Sequence[str], tools: Tools
    ) -> Iterator[TextExample]:
        for record in records:
            article = Article(record.text, record.title, links=record.links, labels=record.labels)
            text = ArticleText(article, language_of(record, record.text), tools.encoders)
            markers = self.markers(text)
            values = self._read(text, groups)
            yield TextExample(text.language, self.obstacle(text, markers), values, markers)

    def prepare(
        self, model: Model, records: Sequence[TextRecord], examples: Sequence[TextExample]
    ) -> Model:
        training = TrainingRows(
            np.array([record.label == self.suspect for record in records]),
            np.array([example.language for example in examples]),
            self.row_weights(records),
        )
        arrays = {
            f"{group}.{name}": array
            for group in model.card.groups
            for name, array in self.feature_groups[group]
            .fit(_of(group, examples), training)
            .items()
        }
        return replace(model, arrays=arrays)

    def record_weights(self, records: Sequence[TextRecord]) -> Array:
        """How much each record weighs before the labels are balanced."""
        return np.array([record.label is not None for record in records], float)

    def row_weights(self, records: Sequence[TextRecord]) -> Array:
        """The labels are brought nearer to balance in each language, lest it be itself a sign.

        Texts in a language that has only one label therefore teach nothing; they set its cut.
        """
        languages = np.array([record.lang for record in records])
        suspect = np.array([record.label == self.suspect for record in records])
        weights = self.record_weights(records)
        for language in np.unique(languages):
            sides = [(languages == language) & side for side in (suspect, ~suspect)]
            totals = [weights[side].sum() for side in sides]
            rare, common = sides[:: 1 if totals[0] < totals[1] else -1]
            odds = min(max(totals) / max(min(totals), 1), _LONGEST_ODDS)
            weights[common] *= odds * min(totals) / max(*totals, 1)
            weights[rare] *= odds**0.5
        return weights if weights.any() else np.ones(len(records))

    def matrix(self, model: Model, examples: Sequence[TextExample]) -> Matrix:
        parts = []
        for group in model.card.groups:
            own = {
                name.removeprefix(f"{group}."): array
                for name, array in model.arrays.items()
                if name.startswith(f"{group}.")
            }
            parts.append(
                sparse.csr_matrix(self.feature_groups[group].columns(_of(group, examples), own))
            )
        return sparse.hstack(parts, format="csr", dtype=np.float32)

    def suspicions(self, model: Model, examples: Sequence[TextExample]) -> list[float]:
        chances = model.probabilities(self.matrix(model, examples), [self.suspect])
        return [float(chance) for chance in chances[:, 0]]

    def assess(self, model: Model, text: ArticleText) -> Flag:
        """The flag for one article, with the markers and sentences behind it if it is raised."""
        markers = self.markers(text)
        obstacle = self.obstacle(text, markers)
        if obstacle or text.language not in thresholds.held_out(model):
            reason = obstacle or Reason.LANGUAGE_NOT_VALIDATED
            return not_assessed(self.kind, reason, text.language)
        values = self._read(text, model.card.groups)
        example = TextExample(text.language, None, values, markers)
        flag = self.flag(model, example, self.suspicions(model, [example])[0])
        # A neutral text that is raised by its label has no sentence to blame.
        unmarked = replace(example, markers=())
        by_words = flag
        if markers:
            by_words = self.flag(model, unmarked, self.suspicions(model, [unmarked])[0])
        if by_words.state is not FlagState.RAISED:
            return replace(flag, pointers=markers)
        return replace(flag, pointers=markers + self._most_suspect(model, text, example))

    def _most_suspect(
        self, model: Model, text: ArticleText, whole: TextExample
    ) -> tuple[Pointer, ...]:
        """The sentences that the model finds most suspect when it reads each alone."""
        long_enough = (s for s in text.sentences if len(s.split()) >= _SHORTEST_POINTER)
        sentences = list(dict.fromkeys(long_enough))
        sentences = sentences[:: 1 + len(sentences) // (_SENTENCES_WEIGHED + 1)]
        if not sentences:
            return ()
        groups = [group for group in model.card.groups if group != _WHOLE_TEXT_ONLY]
        parts = (ArticleText(Article(s), text.language, text.encoders) for s in sentences)
        alone = [
            TextExample(text.language, None, {**whole.values, **self._read(part, groups)})
            for part in parts
        ]
        best = np.argsort(self.suspicions(model, alone))[::-1][:POINTERS]
        return tuple(Pointer(Cue.SENTENCE, sentences[at]) for at in sorted(best))

    def _read(self, text: ArticleText, groups: Sequence[str]) -> dict[str, Any]:
        return {group: self.feature_groups[group].read(text) for group in groups}


def _of(group: str, examples: Sequence[TextExample]) -> list[Any]:
    return [example.values[group] for example in examples]
