"""Learn the style of fabricated news."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from verification.engine.baselines import fabrication as paper
from verification.engine.flags.cues import cure_pitch, hoax_cues, selling_cues, writing_habits
from verification.engine.flags.fabrication.rewrites import rewrite_groups
from verification.engine.flags.feature_groups import (
    MEANING,
    WORD_VECTORS,
    ContrastGrams,
    Grams,
    Measures,
)
from verification.engine.flags.flag import FlagKind
from verification.engine.flags.text_task import TextFlagTask, TextRecord, logistic
from verification.engine.learning.heads import Array
from verification.engine.learning.task import Recipe

_ONE_SIDED = 0.05
_SHARED = ("hoax_cues", "cure_pitch", "selling_cues", "habits", "vocabulary")
_ENCODER = ("meaning", "word_vectors")
# The Urdu fakes are rewrites, which differ from their originals in a few telling words. In
# English the same weighting learns outlets, and raises false alarms on others.
_TELLING = {
    "telling_runs": ContrastGrams("written_letters", (2, 3, 4), 0.6, language="ur"),
    "telling_words": ContrastGrams("written_words", (1, 2), 0.6, language="ur"),
    "telling_phrases": ContrastGrams("words", (1, 2, 3), 0.6, most=8000, language="ur"),
}


class FabricationTask(TextFlagTask):
    name = "fabrication"
    kind = FlagKind.FABRICATION
    labels = ("fabricated", "genuine")
    positive = suspect = "fabricated"
    fewest_words = 70
    feature_groups = {
        "written_runs": Grams("written_letters", (2, 3, 4), 0.95, most=150_000),
        "written_words": Grams("written_words", (1, 2), 0.8, most=150_000),
        "common_phrases": Grams("words", (1, 2, 3), 0.7, most=25_000),
        **_TELLING,
        "hoax_cues": Measures(hoax_cues, 0.17),
        "cure_pitch": Measures(cure_pitch, 0.1),
        "selling_cues": Measures(selling_cues, 0.08),
        "habits": Measures(writing_habits, 0.09),
        "vocabulary": Measures(lambda text: text.vocabulary, 0.25, one_scale=True),
        "shapes": Grams("shapes", (1, 2, 3), 0.5),
        "meaning": MEANING,
        "word_vectors": WORD_VECTORS,
        **paper.FEATURE_GROUPS,
        # No recipe has these, but the models that desks trained with earlier releases do.
        "short_grams": ContrastGrams("letters", (2, 3), 0.5),
        "long_grams": ContrastGrams("letters", (4, 5), 0.5, most=200_000),
        "words": ContrastGrams("words", (1,), 0.5),
        "word_pairs": ContrastGrams("words", (2,), 0.5, most=100_000),
    }
    recipes = {
        "style": Recipe(
            "Character and word n-grams for each language, over cue words, habits of writing and "
            "word vectors, whose weights all languages share",
            ("written_runs", "written_words", "common_phrases", "shapes", *_TELLING, *_SHARED),
            partial(logistic, 50),
        ),
        "encoder": Recipe(
            "The multilingual encoder alone, which carries over between languages",
            _ENCODER,
            partial(logistic, 10),
        ),
        **paper.RECIPES,
    }

    def record_weights(self, records: Sequence[TextRecord]) -> Array:
        """A set with one label would teach its outlet and genre more than any style."""
        seen = {(record.data_set, record.label) for record in records}
        mixed = {name for name, _ in seen if all((name, label) in seen for label in self.labels)}
        trusted = [record.data_set in mixed or not mixed for record in records]
        return np.asarray(super().record_weights(records) * np.where(trusted, 1, _ONE_SIDED))

    def grouped(self, records: Sequence[TextRecord]) -> Sequence[TextRecord]:
        if not records:
            return records
        found = rewrite_groups([record.text for record in records])
        keys: dict[int, str] = {}
        for number, record in zip(found, records, strict=True):
            keys.setdefault(number, self.fold_key(record))
        return [
            record.model_copy(update={"group": record.group or keys[number]})
            for number, record in zip(found, records, strict=True)
        ]
