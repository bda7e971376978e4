"""Kinds of word, and habits of writing, that are counted alike in each language.

A weight that is learnt for one of them in English therefore carries over.
"""

from collections import Counter
from functools import cache

import numpy as np

from verification.engine.flags.article_text import ArticleText
from verification.engine.languages import in_language, tables
from verification.engine.learning.heads import Array
from verification.engine.text.normalise import normalise
from verification.engine.text.words import stem

_SHORT_TEXT = 30  # words added to every count's base, so that one word in a few is no high rate
_PITCH = (0.008, 0.018)  # shares of the words: where news ends, and where hoaxes mostly begin
_LONG_WORD = 9  # letters
_OPENING = 100  # words; their variety depends on the length unless that is fixed


def selling_cues(text: ArticleText) -> Array:
    return _rates(text, "promotion", '!?,;:"(&%0')


def hoax_cues(text: ArticleText) -> Array:
    return _rates(text, "fabrication", "-'.")


def cure_pitch(text: ArticleText) -> Array:
    """From 0 to 1, for talk of cures in a text that has more sweeping words than sourcing ones.

    Cures alone would not do, since an honest report on a poisoning or a quack is full of them.
    """
    rates = dict(zip(tables("en")["fabrication"], hoax_cues(text) ** 2, strict=False))
    sweeping = rates["secrecy"] + rates["urging"] + rates["absolutes"]
    sourcing = rates["weekdays"] + rates["record"]
    return np.asarray(np.interp([min(rates["cures"], sweeping - sourcing)], _PITCH, (0, 1)))


def writing_habits(text: ArticleText) -> Array:
    """The lengths of words and sentences, the use of capitals, and the variety of words."""
    words = [token for token in text.written_tokens if token.isalpha()] or [""]
    lengths = np.array([len(word) for word in words])
    shouted = sum(word.isupper() and len(word) > 3 for word in words)
    opening = [word.lower() for word in words[:_OPENING]]
    # Some texts have no full stops at all.
    sentence = np.clip(len(words) / max(len(text.sentences), 1), 8, 50)
    return np.array(
        [
            lengths.mean(),
            np.mean(lengths >= _LONG_WORD),
            np.log(sentence),
            np.sqrt(shouted / (len(words) + _SHORT_TEXT)),
            np.mean([word.istitle() for word in words]),
            len(set(opening)) / len(opening),
        ]
    )


def _rates(text: ArticleText, table: str, marks: str) -> Array:
    """How often each kind of word in a table of the language files occurs, and then each mark."""
    tokens = Counter(text.tokens)
    kinds = _kinds_by_stem(text.language, table)
    counts = [0] * len(tables("en")[table])
    for token, count in tokens.items() if kinds else ():
        if (kind := kinds.get(stem(token, text.language))) is not None:
            counts[kind] += count
    counts += [tokens[mark] for mark in marks]
    return np.asarray(np.sqrt(np.array(counts) / (text.word_count + _SHORT_TEXT)))


@cache
def _kinds_by_stem(language: str, table: str) -> dict[str, int]:
    return {
        stem(normalise(word), language): column
        for column, kind in enumerate(tables("en")[table])
        for word in in_language(language, table, kind)
    }
