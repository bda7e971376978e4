"""A flag that is learnt from single texts: promotion and fabrication."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np
from pydantic import Field
from sklearn.linear_model import LogisticRegression

from verification.engine.flags import thresholds
from verification.engine.flags.article_text import ArticleText
from verification.engine.flags.feature_groups import (
    FeatureGroup,
    TrainingRows,
    fit_groups,
    group_columns,
)
from verification.engine.flags.flag import Cue, Flag, FlagState, Pointer, Rate, Reason, not_assessed
from verification.engine.flags.task import FlagTask, language_of
from verification.engine.learning.heads import Array, Matrix
from verification.engine.learning.model import Model
from verification.engine.learning.records import Case, Record
from verification.engine.retrieval.results import Article, Link
from verification.engine.tools import Tools

POINTERS = 3
INVENTED = "invented"  # the genre of a record that teaches, but counts in no rate on a screen
_LONGEST_ODDS = 8
_SENTENCES_WEIGHED = 40
_SHORTEST_POINTER = 6  # words
_WHOLE_TEXT_ONLY = ("meaning", "opening")  # too slow to work out again for each sentence


class TextRecord(Record):
    text: str
    label: str | None = None
    genre: str = ""
    title: str = ""
    links: tuple[Link, ...] = ()
    labels: tuple[str, ...] = ()
    weight: float = Field(1, ge=0, le=100)  # at zero it teaches nothing, and only sets the cut

    @property
    def is_news(self) -> bool:
        return self.genre in ("news", "")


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
        return record.is_news

    def held_out(self, cases: Sequence[Case]) -> dict[str, thresholds.HeldOut]:
        return super().held_out([case for case in cases if case.record.genre != INVENTED])

    def stated_false_alarms(self, point: thresholds.OperatingPoint) -> Rate:
        """A new outlet fares like the hardest set. Wire copy would flatter the rate over all."""
        return point.in_hardest_set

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
            values = self.read(text, groups)
            yield TextExample(text.language, self.obstacle(text, markers), values, markers)

    def prepare(
        self, model: Model, records: Sequence[TextRecord], examples: Sequence[TextExample]
    ) -> Model:
        training = TrainingRows(
            np.array([record.label == self.suspect for record in records]),
            np.array([example.language for example in examples]),
            self.row_weights(records),
        )
        values = [example.values for example in examples]
        return replace(model, arrays=fit_groups(self._groups(model.card.groups), values, training))

    def record_weights(self, records: Sequence[TextRecord]) -> Array:
        """How much each record weighs before the labels are balanced."""
        return np.array([0 if record.label is None else record.weight for record in records], float)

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
        values = [example.values for example in examples]
        return group_columns(self._groups(model.card.groups), model.arrays, values)

    def suspicions(self, model: Model, examples: Sequence[TextExample]) -> list[float]:
        return self.whole_suspicions(model, examples)

    def whole_suspicions(self, model: Model, examples: Sequence[TextExample]) -> list[float]:
        """By the main head alone."""
        chances = model.probabilities(self.matrix(model, examples), [self.suspect])
        return [float(chance) for chance in chances[:, 0]]

    def assess(self, model: Model, text: ArticleText) -> Flag:
        """The flag for one article, with the markers and sentences behind it if it is raised."""
        markers = self.markers(text)
        obstacle = self.obstacle(text, markers)
        if obstacle or text.language not in thresholds.held_out(model):
            reason = obstacle or Reason.LANGUAGE_NOT_VALIDATED
            return not_assessed(self.kind, reason, text.language)
        values = self.read(text, model.card.groups)
        example = TextExample(text.language, None, values, markers)
        flag = self.flag(model, example, self.suspicions(model, [example])[0])
        # A neutral text that is raised by its label has no sentence to blame.
        unmarked = replace(example, markers=())
        by_words = flag
        if markers:
            by_words = self.flag(model, unmarked, self.suspicions(model, [unmarked])[0])
        if by_words.state is not FlagState.RAISED:
            return replace(flag, pointers=markers)
        return replace(flag, pointers=markers + self.pointers(model, text, example))

    def pointers(self, model: Model, text: ArticleText, whole: TextExample) -> tuple[Pointer, ...]:
        """The sentences that the model finds most suspect when it reads each alone."""
        long_enough = (s for s in text.sentences if len(s.split()) >= _SHORTEST_POINTER)
        sentences = list(dict.fromkeys(long_enough))
        sentences = sentences[:: 1 + len(sentences) // (_SENTENCES_WEIGHED + 1)]
        if not sentences:
            return ()
        groups = [
            group for group in self._groups(model.card.groups) if group not in _WHOLE_TEXT_ONLY
        ]
        alone = [
            TextExample(text.language, None, {**whole.values, **self.read(part, groups)})
            for part in map(text.part, sentences)
        ]
        best = np.argsort(self.whole_suspicions(model, alone))[::-1][:POINTERS]
        return tuple(Pointer(Cue.SENTENCE, sentences[at]) for at in sorted(best))

    def read(self, text: ArticleText, groups: Sequence[str]) -> dict[str, Any]:
        return {name: group.read(text) for name, group in self._groups(groups).items()}

    def _groups(self, names: Sequence[str]) -> dict[str, FeatureGroup]:
        """Those of the named groups that give the main head columns."""
        return {name: self.feature_groups[name] for name in names if name in self.feature_groups}
