"""The paper's baselines for telling fabricated news by its style."""

from functools import partial

from verification.engine.flags.feature_groups import Grams, PresentGrams
from verification.engine.flags.text_task import logistic
from verification.engine.learning.task import Recipe

FEATURE_GROUPS = {
    "bag_of_words": PresentGrams("words", (1,), 10),
    "letter_pairs": Grams("letters", (2,)),
}
RECIPES = {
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
