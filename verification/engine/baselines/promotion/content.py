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


def content(text: ArticleText) -> Array:
    words = [token for token in text.tokens if token.isalpha()] or [""]
    sizes = np.array([len(word) for word in words])
    syllables = np.array([len(_SYLLABLE.findall(word)) for word in words])
    lengths = np.array([len(sentence.split()) for sentence in text.sentences] or [1])
    stop_words = STOP_WORDS.get(text.language, frozenset())
    return np.array(
        [
            *(len(text.tidied), len(words), len(lengths), sizes.mean()),
            *(lengths.mean(), lengths.min(), lengths.max(), lengths.max() / max(1, lengths.min())),
            (lengths > _LONG_SENTENCE).sum() / max(1, (lengths < _SHORT_SENTENCE).sum()),
            len(_EDITORIALISING.findall(text.plain)) / len(words),
            *((syllables <= 1).mean(), (syllables >= 3).mean(), (sizes > 6).mean()),
            np.mean([word in stop_words for word in words]),
        ]
    )


def structure(text: ArticleText) -> Array:
    lines = text.tidied.splitlines()
    sections = sum(len(line.split()) <= _HEADING and line[-1].isalnum() for line in lines)
    references = len(_REFERENCE.findall(text.tidied))
    rates = (references / max(1, count) for count in (len(text.sentences), sections))
    return np.array([len(lines), sections, len(text.article.labels), references, *rates])


def links(text: ArticleText) -> Array:
    article = text.article
    own = article.canonical_url and site_of(article.canonical_url)
    internal = sum(site_of(link.url) == own for link in article.links)
    return np.array([internal, len(article.links) - internal, len(_ADDRESS.findall(text.tidied))])


def sentiment(text: ArticleText) -> Array:
    """Polarity and subjectivity by TextBlob's English word list, in place of SentiWordNet."""
    if text.language != "en":
        return np.zeros(2)
    from textblob.en import sentiment as score

    return np.array(score(text.tokens)[:2])
