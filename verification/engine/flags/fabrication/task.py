"""Learn the style of fabricated news."""

from collections.abc import Sequence
from functools import partial

from verification.engine.flags.blocks import (
    MEANING,
    WORD_VECTORS,
    Grams,
    PresentGrams,
    TellingGrams,
)
from verification.engine.flags.fabrication.twins import families
from verification.engine.flags.flag import FlagKind
from verification.engine.flags.text_task import TextFlagTask, TextRecord, logistic
from verification.engine.learning.task import Recipe


class FabricationTask(TextFlagTask):
    name = "fabrication"
    kind = FlagKind.FABRICATION
    labels = ("fabricated", "genuine")
    positive = suspect = "fabricated"
    fewest_words = 70
    blocks = {
        "short_grams": TellingGrams("letters", (2, 3), 0.5),
        "long_grams": TellingGrams("letters", (4, 5), 0.5, most=200_000),
        "words": TellingGrams("words", (1,), 0.5),
        "word_pairs": TellingGrams("words", (2,), 0.5, most=100_000),
        "shapes": Grams("shapes", (1, 2, 3), 0.3),
        "meaning": MEANING,
        "word_vectors": WORD_VECTORS,
        "bag_of_words": PresentGrams("words", (1,), 10),
        "letter_pairs": Grams("letters", (2,)),
    }
    recipes = {
        "style": Recipe(
            "Character and word n-grams weighted by how telling they are, with the "
            "multilingual encoder, whose weights all languages share",
            ("short_grams", "long_grams", "words", "word_pairs", "shapes", "meaning"),
            partial(logistic, 20),
        ),
        "encoder": Recipe(
            "The multilingual encoder alone, which carries over between languages",
            ("meaning", "word_vectors"),
            partial(logistic, 3),
        ),
        "bag_of_words": Recipe(
            "The paper's baseline: which words occur, with logistic regression",
            ("bag_of_words",),
            partial(logistic, 1),
        ),
        "character_bigrams": Recipe(
            "The paper's best baseline: character bigram TF-IDF, with logistic regression",
            ("letter_pairs",),
            partial(logistic, 20),
        ),
    }

    def grouped(self, records: Sequence[TextRecord]) -> Sequence[TextRecord]:
        if not records:
            return records
        found = families([record.text for record in records])
        keys: dict[int, str] = {}
        for family, record in zip(found, records, strict=True):
            keys.setdefault(family, self.fold_key(record))
        return [
            record.model_copy(update={"group": record.group or keys[family]})
            for family, record in zip(found, records, strict=True)
        ]
