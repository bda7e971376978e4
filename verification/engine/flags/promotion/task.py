"""Learn a promotional tone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from verification.engine.flags.article_text import ArticleText
from verification.engine.flags.blocks import MEANING, WORD_VECTORS, Grams, Measures, TellingGrams
from verification.engine.flags.flag import FlagKind, Pointer, Reason
from verification.engine.flags.promotion import content, syntax
from verification.engine.flags.promotion.cues import cue_rates
from verification.engine.flags.promotion.likelihood import Likelihood, trigrams
from verification.engine.flags.promotion.markers import DECLARED, find_markers, with_markers
from verification.engine.flags.text_task import TextExample, TextFlagTask, TextRecord, logistic
from verification.engine.learning.heads import Array, fit_head
from verification.engine.learning.model import MAIN, Model
from verification.engine.learning.task import Recipe

_LIKELIHOODS = ("letter_model", "word_model", "grammar")


def _stumps() -> Any:
    from sklearn.ensemble import GradientBoostingClassifier

    return GradientBoostingClassifier(max_depth=1, n_estimators=200, random_state=0)


class PromotionTask(TextFlagTask):
    name = "promotion"
    kind = FlagKind.PROMOTION
    labels = ("promotional", "neutral")
    positive = suspect = "promotional"
    headline = "auc"
    fewest_words = 40
    blocks = {
        "words": Grams("words", (1, 2), most=150_000),
        "telling_words": TellingGrams("words", (1, 2), 0.5, most=150_000),
        "shapes": Grams("shapes", (1, 2, 3), 0.6),
        "cues": Measures(cue_rates, 0.25),
        "meaning": MEANING,
        "word_vectors": WORD_VECTORS,
        "letter_model": Likelihood(lambda reading: trigrams(reading.letters), outcomes=100),
        "word_model": Likelihood(lambda reading: trigrams(reading.words), outcomes=50_000),
        "grammar": Likelihood(syntax.rules, outcomes=1000, by_sentence=True),
        "content": Measures(content.content),
        "word_classes": Measures(syntax.word_classes),
        "structure": Measures(content.structure),
        "links": Measures(content.links),
        "sentiment": Measures(content.sentiment),
    }
    recipes = {
        "tone": Recipe(
            "Word n-grams, with cue words and the multilingual encoder, which carry over "
            "between languages",
            ("words", "telling_words", "shapes", "cues", "meaning", "word_vectors"),
            partial(logistic, 10),
        ),
        "paper": Recipe(
            "The paper's: language models and grammars for each label, with content, "
            "structure, link and sentiment features, in boosted stumps",
            (*_LIKELIHOODS, "content", "word_classes", "structure", "links", "sentiment"),
            _stumps,
        ),
    }

    def trust(self, records: Sequence[TextRecord]) -> Array:
        """Neutral news counts double, since it is what the flag mostly meets."""
        news = [(record.genre, record.label) == ("news", "neutral") for record in records]
        return np.asarray(super().trust(records) * np.where(news, 2, 1))

    def markers(self, reading: ArticleText) -> tuple[Pointer, ...]:
        return find_markers(reading.article)

    def obstacle(self, reading: ArticleText, markers: Sequence[Pointer]) -> Reason | None:
        declared = any(marker.cue in DECLARED for marker in markers)
        return None if declared else super().obstacle(reading, markers)

    def suspicions(self, model: Model, examples: Sequence[TextExample]) -> list[float]:
        scores = zip(super().suspicions(model, examples), examples, strict=True)
        return [with_markers(score, example.markers) for score, example in scores]

    def fit(
        self, model: Model, records: Sequence[TextRecord], examples: Sequence[TextExample]
    ) -> Model:
        """A language model flatters its own texts, so 70% train those and 30% the classifier."""
        if not set(model.card.groups).intersection(_LIKELIHOODS):
            return super().fit(model, records, examples)
        by_label = [[at for at, r in enumerate(records) if r.label == name] for name in self.labels]
        later = [at for rows in by_label for n, at in enumerate(rows) if n % 10 in (0, 3, 6)]
        first = sorted(set(range(len(records))) - set(later)) or later
        model = self.prepare(model, [records[at] for at in first], [examples[at] for at in first])
        head = fit_head(
            self.recipes[model.card.recipe].estimator(),
            self.matrix(model, [examples[at] for at in later]),
            [str(records[at].label) for at in later],
        )
        return replace(model, heads={MAIN: head})
