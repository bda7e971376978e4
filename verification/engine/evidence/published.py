"""The features of the published CheckThat! 2019 system that several of its subtasks share.

The mean of the embedder's token vectors stands in for word2vec.
"""

from collections import Counter
from collections.abc import Sequence
from zlib import crc32

import numpy as np

from verification.engine.evidence.cues import count_cues
from verification.engine.evidence.documents import Document
from verification.engine.learning.heads import Array
from verification.engine.text.names.tagger import find_names
from verification.engine.text.normalise import normalise, tidy
from verification.engine.text.words import keywords
from verification.engine.tools import Tools

RELEVANT = 0.6  # the similarity above which a segment or a page counts as relevant
_BAG_WIDTH = 512


def similarities(claim: str, texts: Sequence[str], tools: Tools) -> Array:
    vectors = tools.encoders.word_vectors([claim, *map(tidy, texts)])
    return np.asarray(vectors[1:] @ vectors[0])


class Segments:
    """Each sentence of three words or more, with the one before and the one after."""

    def __init__(self, document: Document, tools: Tools) -> None:
        kept = [sentence for sentence in document.sentences if sentence.count(" ") >= 2] or [""]
        texts = [" ".join(kept[max(at - 1, 0) : at + 2]) for at in range(len(kept))]
        scores = similarities(document.subject.text, texts, tools)
        self.best, self.best_score = texts[scores.argmax()], float(scores.max())
        self.relevant = [
            text for text, score in zip(texts, scores, strict=True) if score > RELEVANT
        ]


def name_counts(text: str, language: str, tools: Tools) -> list[int]:
    kinds = Counter(name.kind for name in find_names(text, language, tools.models["entities"]))
    return [kinds["PER"], kinds["LOC"], kinds["ORG"]]


def sentiment(text: str, language: str) -> list[int]:
    plain = normalise(text)
    return [count_cues("praise", plain, language), count_cues("blame", plain, language)]


def bag_of_words(text: str, language: str) -> Array:
    """Hashed, so that a model holds no word of its training texts."""
    cells = [crc32(word.encode()) % _BAG_WIDTH for word in keywords(text, language)]
    return np.bincount(np.array(cells, dtype=int), minlength=_BAG_WIDTH)
