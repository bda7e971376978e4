"""Learn a promotional tone."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from verification.engine.baselines.promotion import recipe as paper
from verification.engine.flags.article_text import ArticleText
from verification.engine.flags.feature_groups import (
    MEANING,
    WORD_VECTORS,
    ContrastGrams,
    Grams,
    Measures,
)
from verification.engine.flags.flag import FlagKind, Pointer, Reason
from verification.engine.flags.promotion.cues import cue_rates
from verification.engine.flags.promotion.markers import DECLARED, find_markers, with_markers
from verification.engine.flags.text_task import TextExample, TextFlagTask, TextRecord, logistic
from verification.engine.learning.heads import Array
from verification.engine.learning.model import Model
from verification.engine.learning.task import Recipe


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
        "cues": Measures(cue_rates, 0.25),
        "meaning": MEANING,
        "word_vectors": WORD_VECTORS,
        **paper.FEATURE_GROUPS,
    }
    recipes = {
        "tone": Recipe(
            "Word n-grams, with cue words and the multilingual encoder, which carry over "
            "between languages",
            ("words", "telling_words", "shapes", "cues", "meaning", "word_vectors"),
            partial(logistic, 10),
        ),
        **paper.RECIPES,
    }

    def record_weights(self, records: Sequence[TextRecord]) -> Array:
        """Neutral news counts double, since it is what the flag mostly meets."""
        news = [(record.genre, record.label) == ("news", "neutral") for record in records]
        return np.asarray(super().record_weights(records) * np.where(news, 2, 1))

    def markers(self, text: ArticleText) -> tuple[Pointer, ...]:
        return find_markers(text.article)

    def obstacle(self, text: ArticleText, markers: Sequence[Pointer]) -> Reason | None:
        declared = any(marker.cue in DECLARED for marker in markers)
        return None if declared else super().obstacle(text, markers)

    def suspicions(self, model: Model, examples: Sequence[TextExample]) -> list[float]:
        scores = zip(super().suspicions(model, examples), examples, strict=True)
        return [with_markers(score, example.markers) for score, example in scores]

    def fit(
        self, model: Model, records: Sequence[TextRecord], examples: Sequence[TextExample]
    ) -> Model:
        if set(model.card.groups).intersection(paper.LIKELIHOODS):
            return paper.fit_in_two_parts(self, model, records, examples)
        return super().fit(model, records, examples)
