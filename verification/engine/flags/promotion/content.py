"""The paper's content, structure, link and sentiment features."""

import re

import numpy as np

from verification.engine.flags.article_text import ArticleText
from verification.engine.languages import in_any_language
from verification.engine.learning.heads import Array
from verification.engine.retrieval.urls import site_of
from verification.engine.text.normalise import any_of
from verification.engine.text.stopwords import STOP_WORDS

_EDITORIALISING = re.compile(rf"\b{any_of('words', 'editorialising')}\b")
_SYLLABLE = re.compile(f"[{''.join(in_any_language('script', 'vowels'))}]+")
_REFERENCE = re.compile(r"\[\d+\]")
_ADDRESS = re.compile(r"https?://|www\.")
_LONG_SENTENCE, _SHORT_SENTENCE = 48, 33  # words, as the paper has them
_HEADING = 8  # words


def content(reading: ArticleText) -> Array:
    words = [token for token in reading.tokens if token.isalpha()] or [""]
    sizes = np.array([len(word) for word in words])
    syllables = np.array([len(_SYLLABLE.findall(word)) for word in words])
    lengths = np.array([len(sentence.split()) for sentence in reading.sentences] or [1])
    stop_words = STOP_WORDS.get(reading.language, frozenset())
    return np.array(
        [
            *(len(reading.text), len(words), len(lengths), sizes.mean()),
            *(lengths.mean(), lengths.min(), lengths.max(), lengths.max() / max(1, lengths.min())),
            (lengths > _LONG_SENTENCE).sum() / max(1, (lengths < _SHORT_SENTENCE).sum()),
            len(_EDITORIALISING.findall(reading.plain)) / len(words),
            *((syllables <= 1).mean(), (syllables >= 3).mean(), (sizes > 6).mean()),
            np.mean([word in stop_words for word in words]),
        ]
    )


def structure(reading: ArticleText) -> Array:
    lines = reading.text.splitlines()
    sections = sum(len(line.split()) <= _HEADING and line[-1].isalnum() for line in lines)
    references = len(_REFERENCE.findall(reading.text))
    rates = (references / max(1, count) for count in (len(reading.sentences), sections))
    return np.array([len(lines), sections, len(reading.article.labels), references, *rates])


def links(reading: ArticleText) -> Array:
    article = reading.article
    own = article.canonical_url and site_of(article.canonical_url)
    internal = sum(site_of(link.url) == own for link in article.links)
    return np.array([internal, len(article.links) - internal, len(_ADDRESS.findall(reading.text))])


def sentiment(reading: ArticleText) -> Array:
    """Polarity and subjectivity by TextBlob's English word list, in place of SentiWordNet."""
    if reading.language != "en":
        return np.zeros(2)
    from textblob.en import sentiment as score

    return np.array(score(reading.tokens)[:2])
