"""A text as hashed frequencies, seen in several ways."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from verification.engine.flags.article_text import TOKEN
from verification.engine.flags.hashing import Bag, bag, characters, token_codes
from verification.engine.languages import tables
from verification.engine.text.normalise import normalise, single_spaced
from verification.engine.text.stopwords import STOP_WORDS

# How many of its commonest features each view keeps. The last three hardly show the subject.
VIEWS = {
    "four_letters": 8000,
    "three_letters": 3000,
    "words": 3000,
    "word_pairs": 4000,
    "common_words": 400,
    "frames": 3000,
}
WORDING_VIEWS = ("four_letters", "words")
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True, eq=False)
class Profile:
    text: str
    tokens: Counter[str]
    views: Mapping[str, Bag]

    @property
    def word_count(self) -> int:
        return self.text.count(" ") + bool(self.text)


def profile_of(prose: str, language: str) -> Profile:
    text = _DIGIT.sub("0", single_spaced(prose))
    plain = normalise(text)
    text = text if tables(language).get("script", {}).get("capitals", True) else plain
    tokens = TOKEN.findall(plain)
    counts = Counter(tokens)
    letters, words = characters(text), token_codes(tokens)
    # The frame of a sentence: its small words and punctuation, with a blank for the rest.
    stop_words = STOP_WORDS.get(language, frozenset())
    small = {token for token in counts if token in stop_words or len(token) < 4}
    frame = words * np.array([token in small for token in tokens], np.uint64)
    single = bag(words, [1])
    views = {
        "four_letters": bag(letters, [4]),
        "three_letters": bag(letters, [3]),
        "words": single,
        "word_pairs": bag(words, [2]),
        "common_words": single,
        "frames": bag(frame, [1, 2, 3]),
    }
    return Profile(text, counts, views)
