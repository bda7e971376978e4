"""Kinds of word that selling and reporting use, counted alike in each language.

A weight that is learnt for a kind in English therefore carries over.
"""

from collections import Counter
from functools import cache

import numpy as np

from verification.engine.flags.article_text import ArticleText
from verification.engine.languages import in_language, tables
from verification.engine.learning.heads import Array
from verification.engine.text.normalise import normalise
from verification.engine.text.words import stem

_KINDS = tuple(tables("en")["promotion"])
_MARKS = '!?,;:"(&%0'
_SHORT_TEXT = 30  # words added to every count's base, so that one word in a few is no high rate


def cue_rates(text: ArticleText) -> Array:
    tokens = Counter(text.tokens)
    kinds = _kinds_by_stem(text.language)
    counts = np.zeros(len(_KINDS))
    for token, count in tokens.items() if kinds else ():
        if (kind := kinds.get(stem(token, text.language))) is not None:
            counts[kind] += count
    marks = [tokens[mark] for mark in _MARKS]
    rates = np.concatenate([counts, marks]) / (text.word_count + _SHORT_TEXT)
    return np.asarray(np.sqrt(rates))


@cache
def _kinds_by_stem(language: str) -> dict[str, int]:
    return {
        stem(normalise(word), language): column
        for column, kind in enumerate(_KINDS)
        for word in in_language(language, "promotion", kind)
    }
