"""Learn a promotional tone."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from scipy.special import expit

from verification.engine.baselines.promotion import recipe as paper
from verification.engine.flags.article_text import ArticleText
from verification.engine.flags.cues import selling_cues
from verification.engine.flags.feature_groups import (
    MEANING,
    WORD_VECTORS,
    ContrastGrams,
    Grams,
    Measures,
)
from verification.engine.flags.flag import Cue, FlagKind, FlagState, Pointer, Reason
from verification.engine.flags.promotion import sentences
from verification.engine.flags.promotion.markers import DECLARED, find_markers, with_markers
from verification.engine.flags.text_task import (
    INVENTED,
    POINTERS,
    TextExample,
    TextFlagTask,
    TextRecord,
    logistic,
)
from verification.engine.learning.heads import Array
from verification.engine.learning.model import Model
from verification.engine.learning.task import Recipe

_STEEPNESS = 8  # so that a text's best sentence counts for nothing until it is near the bar
_NEAR_THE_BAR = 0.2  # in log-odds
_SUREST_SENTENCE = 0.8  # a whole text that sells is the clearer case
_LONGEST_PASSAGE = 600  # characters; of a longer paragraph, only the sentence is quoted


class PromotionTask(TextFlagTask):
    name = "promotion"
    kind = FlagKind.PROMOTION
    labels = ("promotional", "neutral")
    positive = suspect = "promotional"
    headline = "auc"
    fewest_words = 40
    feature_groups = {
        "words": Grams("words", (1, 2), most=150_000),
        "telling_words": ContrastGrams("words", (1, 2), 0.5, most=150_000),
        "shapes": Grams("shapes", (1, 2, 3), 0.6),
        "cues": Measures(selling_cues, 0.25),
        "vocabulary": Measures(lambda text: text.vocabulary, 0.5, one_scale=True),
        "opening": Measures(lambda text: text.opening, 0.3, one_scale=True),
        **paper.FEATURE_GROUPS,
        # No recipe has these, but the models that desks trained with earlier releases do.
        "meaning": MEANING,
        "word_vectors": WORD_VECTORS,
    }
    recipes = {
        "tone": Recipe(
            "Word n-grams, with cue words and the multilingual encoder, which carry over "
            "between languages, and a second classifier for single sentences",
            ("words", "telling_words", "shapes", "cues", "vocabulary", "opening", sentences.NAME),
            partial(logistic, 10),
        ),
        **paper.RECIPES,
    }

    def record_weights(self, records: Sequence[TextRecord]) -> Array:
        return np.asarray(super().record_weights(records) * [*map(self._weight, records)])

    def _weight(self, record: TextRecord) -> float:
        """Neutral news is what the flag mostly meets. A lone passage says little of whole texts."""
        if record.genre == INVENTED:
            return 0
        return 2 if (record.genre, record.label) == ("news", "neutral") else 1

    def read(self, text: ArticleText, groups: Sequence[str]) -> dict[str, Any]:
        found = sentences.read(text) if sentences.NAME in groups else []
        return {**super().read(text, groups), sentences.NAME: found}

    def markers(self, text: ArticleText) -> tuple[Pointer, ...]:
        return find_markers(text.article)

    def obstacle(self, text: ArticleText, markers: Sequence[Pointer]) -> Reason | None:
        declared = any(marker.cue in DECLARED for marker in markers)
        return None if declared else super().obstacle(text, markers)

    def suspicions(self, model: Model, examples: Sequence[TextExample]) -> list[float]:
        """The clearer of two signs: that the whole text sells, or that one sentence does."""
        found = []
        for whole, example in zip(self.whole_suspicions(model, examples), examples, strict=True):
            best = _prominence(model, example).max(initial=-np.inf)
            paid = _SUREST_SENTENCE * float(expit(_STEEPNESS * best))
            found.append(with_markers(max(whole, paid), example.markers))
        return found

    def pointers(self, model: Model, text: ArticleText, whole: TextExample) -> tuple[Pointer, ...]:
        """The paragraphs of the sentences that stand out, unless the rest of the text sells too."""
        odds = _prominence(model, whole)
        found = (
            _paragraph(text, whole.values[sentences.NAME][at].text)
            for at in np.argsort(-odds)
            if odds[at] > -_NEAR_THE_BAR
        )
        paid = list(dict.fromkeys(found))
        rest = text.part(" ".join(s for s in text.sentences if not any(s in p for p in paid)))
        if not paid or rest.word_count < self.fewest_words or self._sells(model, rest):
            return super().pointers(model, text, whole)
        shown = sorted(paid[:POINTERS], key=text.tidied.find)
        return tuple(Pointer(Cue.PAID_PASSAGE, passage) for passage in shown)

    def _sells(self, model: Model, text: ArticleText) -> bool:
        example = TextExample(text.language, None, super().read(text, model.card.groups))
        (score,) = self.whole_suspicions(model, [example])
        return self.flag(model, example, score).state is FlagState.RAISED

    def fit(
        self, model: Model, records: Sequence[TextRecord], examples: Sequence[TextExample]
    ) -> Model:
        if set(model.card.groups).intersection(paper.LIKELIHOODS):
            return paper.fit_in_two_parts(self, model, records, examples)
        model = super().fit(model, records, examples)
        if sentences.NAME not in model.card.groups:
            return model
        texts = [example.values[sentences.NAME] for example in examples]
        languages = [example.language for example in examples]
        return sentences.fit(model, records, texts, languages)


def _prominence(model: Model, example: TextExample) -> Array:
    return sentences.prominence(model, example.values[sentences.NAME], example.language)


def _paragraph(text: ArticleText, sentence: str) -> str:
    line = next((line for line in text.tidied.splitlines() if sentence in line), sentence)
    return line if len(line) <= _LONGEST_PASSAGE else sentence
