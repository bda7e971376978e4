"""How a sentence is worded, as hashed features for judging its worth as a claim."""

import math
import re
from collections.abc import Sequence

import numpy as np

from verification.engine.learning.heads import Matrix
from verification.engine.text.normalise import normalise, single_spaced, tidy
from verification.engine.text.quantities.figures import figures_in
from verification.engine.text.terms import read_terms

_LONGEST = 1000  # characters; a claim makes itself known well before this
_TRAPPINGS = re.compile(r"https?://\S+|@\w+|[#_]")
_NGRAM_WIDTH = 2**18
_SHAPE_WIDTH = 512
_TELLING = frozenset({"direction", "period", "rate", "negation", "event", "month", "bound"})


def plain_wording(text: str) -> str:
    """The sentence without the trappings of social media."""
    return single_spaced(tidy(_TRAPPINGS.sub(" ", text[:_LONGEST])))


def ngrams(texts: Sequence[str]) -> dict[str, Matrix]:
    """Counts of character and word n-grams. Digits are masked: any figure is as good as another."""
    from sklearn.feature_extraction.text import HashingVectorizer

    masked = [re.sub(r"\d", "0", normalise(text)) for text in texts]
    plain = {"n_features": _NGRAM_WIDTH, "alternate_sign": False, "norm": None, "dtype": np.float32}
    vectorisers = {
        "characters": HashingVectorizer(analyzer="char_wb", ngram_range=(3, 5), **plain),
        "words": HashingVectorizer(ngram_range=(1, 2), token_pattern=r"\w+|[^\w\s]", **plain),
    }
    return {group: vectoriser.transform(masked) for group, vectoriser in vectorisers.items()}


def shapes(texts: Sequence[str], languages: Sequence[str]) -> Matrix:
    """Length, figures, capitals and punctuation: once for all languages, and once for its own."""
    from sklearn.feature_extraction import FeatureHasher

    rows = (
        [prefix + trait for trait in _traits(text, language) for prefix in ("", language)]
        for text, language in zip(texts, languages, strict=True)
    )
    hasher = FeatureHasher(
        _SHAPE_WIDTH, input_type="string", alternate_sign=False, dtype=np.float32
    )
    return hasher.transform(rows)


def _traits(text: str, language: str) -> set[str]:
    plain = plain_wording(text)
    terms, words = read_terms(plain, language), plain.split()
    figures = figures_in(terms, language)
    return {
        f"length {int(2 * math.log2(len(words) + 1))}",
        f"figures {min(len(figures), 3)}",
        f"capitals {min(sum(word[0].isupper() for word in words[1:]), 5)}",
        f"reply {text.startswith('@')}",
        *(f"{mark} {min(text.count(mark), 3)}" for mark in '?!"#@:'),
        *(f"{figure.dimension} figure" for figure in figures),
        *(f"{figure.bound} bound" for figure in figures),
        *(table for term in terms for table in term.tags.keys() & _TELLING),
    }
