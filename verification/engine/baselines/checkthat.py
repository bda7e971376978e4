"""The features of the published CheckThat! 2019 system, for pages, passages and the verdict.

The mean of the embedder's token vectors stands in for word2vec.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary
from zlib import crc32

import numpy as np

from verification.engine.evidence.cues import count_cues, count_quotes
from verification.engine.evidence.documents import Document, Excerpt
from verification.engine.evidence.found import Evidence, FoundPage
from verification.engine.evidence.passages.features import Passages
from verification.engine.evidence.relevance import similarities
from verification.engine.evidence.verdict.sides import Sides
from verification.engine.learning.heads import Array
from verification.engine.retrieval.urls import site_of
from verification.engine.text.names.tagger import find_names
from verification.engine.text.normalise import normalise
from verification.engine.text.words import keywords
from verification.engine.tools import Tools

RELEVANT = 0.6  # the similarity above which a segment or a page counts as relevant
_BAG_WIDTH = 512


class Segments:
    """Each sentence of three words or more, with the one before and the one after."""

    def __init__(self, document: Document) -> None:
        kept = [sentence for sentence in document.sentences if sentence.count(" ") >= 2] or [""]
        texts = [" ".join(kept[max(at - 1, 0) : at + 2]) for at in range(len(kept))]
        scores = similarities(document.subject.text, texts, document.encoders)
        self.best, self.best_score = texts[scores.argmax()], float(scores.max())
        self.relevant = [t for t, score in zip(texts, scores, strict=True) if score > RELEVANT]


_known: WeakKeyDictionary[FoundPage, Segments] = WeakKeyDictionary()


def _segments(page: FoundPage) -> Segments:
    if page not in _known:
        _known[page] = Segments(page.document)
    return _known[page]


def _name_counts(text: str, language: str, tools: Tools) -> list[int]:
    kinds = Counter(name.kind for name in find_names(text, language, tools.models["entities"]))
    return [kinds["PER"], kinds["LOC"], kinds["ORG"]]


def _popularity(page: FoundPage) -> float:
    """From 0, for a site that no list names, to 1."""
    place = page.rating.popularity
    return float(max(0, 1 - np.log10(max(place, 1)) / 7)) if place else 0.0


def _url_shape(url: str) -> list[int]:
    path = urlsplit(url).path if site_of(url) else ""
    suffix = site_of(url).partition(".")[2]
    return [len(path), path.count("/"), url.startswith("https"), crc32(suffix.encode()) % 64]


def _each_page(describe: Callable[[FoundPage, Tools], Any]) -> Callable[[Evidence], list[Any]]:
    return lambda found: list(np.array([describe(page, found.tools) for page in found.pages]).T)


PAGE_GROUPS = {
    "segments": _each_page(lambda p, _: [_segments(p).best_score, len(_segments(p).relevant)]),
    "quotes": _each_page(lambda p, _: [sum(map(count_quotes, _segments(p).relevant))]),
    "names": _each_page(lambda p, t: _name_counts(_segments(p).best, p.document.language, t)),
    "url": _each_page(lambda p, _: _url_shape(p.page.url or "")),
    "popularity": _each_page(lambda p, _: [_popularity(p)]),
}


def _passage_similarity(excerpt: Excerpt) -> list[float]:
    """To the claim: the whole passage, and its closest sentence."""
    document = excerpt.document
    texts = [excerpt.text, *document.sentences[excerpt.first : excerpt.last + 1]]
    scores = similarities(document.subject.text, texts, document.encoders)
    return [scores[0], scores[1:].max()]


def _bag_of_words(excerpt: Excerpt) -> Array:
    """Hashed, so that a model holds no word of its training texts."""
    found = keywords(excerpt.text, excerpt.document.language)
    cells = np.array([crc32(word.encode()) % _BAG_WIDTH for word in found], dtype=int)
    return np.bincount(cells, minlength=_BAG_WIDTH)


PASSAGE_GROUPS: dict[str, Callable[[Passages], list[Any]]] = {
    "similarity": lambda p: p.each(_passage_similarity),
    "quotes": lambda p: p.each(lambda e: [count_quotes(e.text)]),
    "names": lambda p: p.each(lambda e: _name_counts(e.text, p.document.language, p.tools)),
    "bag of words": lambda p: p.each(_bag_of_words),
}


def _closest(sides: Sides) -> FoundPage | None:
    return max(sides.evidence.pages, key=lambda page: _segments(page).best_score, default=None)


def _similarity(sides: Sides) -> list[float]:
    pages, encoders = [p.page for p in sides.evidence.pages], sides.evidence.tools.encoders
    titles, snippets = (
        similarities(sides.evidence.subject.text, ["", *texts], encoders).max()
        for texts in ([p.title for p in pages], [p.snippet for p in pages])
    )
    return [titles, snippets, _segments(page).best_score if (page := _closest(sides)) else 0]


def _sentiment(sides: Sides) -> list[int]:
    if not (page := _closest(sides)):
        return [0, 0]
    plain, language = normalise(_segments(page).best), page.document.language
    return [count_cues("praise", plain, language), count_cues("blame", plain, language)]


VERDICT_GROUPS: dict[str, Callable[[Sides], Sequence[float]]] = {
    "similarity": _similarity,
    "relevant pages": lambda s: [sum(bool(_segments(p).relevant) for p in s.evidence.pages)],
    "popularity": lambda s: [_popularity(page) if (page := _closest(s)) else 0],
    "sentiment": _sentiment,
}
