"""Feature groups for the passages of one page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from verification.engine.evidence.cues import Cue, count_cues, count_quotes
from verification.engine.evidence.documents import Document, Excerpt, share
from verification.engine.evidence.relevance import relevance_of, similarities
from verification.engine.learning.heads import Array
from verification.engine.text.words import words_of_plain
from verification.engine.tools import Tools


@dataclass(frozen=True)
class Passages:
    document: Document
    excerpts: Sequence[Excerpt]
    tools: Tools
    likely_relevance: float | None = None  # stands in for the cross-encoder's scores

    def each(self, describe: Callable[[Excerpt], Any]) -> list[Any]:
        return list(np.array([describe(excerpt) for excerpt in self.excerpts], dtype=float).T)


def _coverage(passages: Passages) -> list[Any]:
    document = passages.document
    best = max(float(document.matches.max()), 1e-6)
    on_page = max(share(document.terms_within()), 1e-6)

    def describe(excerpt: Excerpt) -> list[Any]:
        within = document.matches[excerpt.first : excerpt.last + 1]
        coverage = excerpt.coverage
        return [
            coverage,
            coverage if document.foreign else excerpt.hits @ document.weights,
            coverage if document.foreign else coverage / on_page,
            coverage if document.foreign else within.max(),
            within.max() / best,
            np.log1p((document.matches > within.max()).sum()),
        ]

    return passages.each(describe)


def _wording(passages: Passages) -> list[Any]:
    """How much of the claim a passage has word for word, and how little else."""
    subject = passages.document.subject
    claimed = subject.words
    pairs, figures = set(pairwise(claimed)), {word for word in claimed if word[0].isdigit()}

    def describe(excerpt: Excerpt) -> list[float]:
        own = words_of_plain(excerpt.plain)
        same_figures = _share_of(figures, own)
        if passages.document.foreign:
            return [excerpt.coverage, excerpt.coverage / 2, excerpt.coverage / 4, same_figures]
        pieces = share(subject.pieces_in([excerpt.plain])[0])
        return [pieces, _share_of(pairs, pairwise(own)), _share_of(set(own), claimed), same_figures]

    return passages.each(describe)


def _share_of(wanted: set[Any], found: Iterable[Any]) -> float:
    return len(wanted.intersection(found)) / max(len(wanted), 1)


def _rest_of_page(passages: Passages) -> list[Any]:
    """Whether it has keywords that the rest of the page lacks, or goes on from the best passage."""
    document, lead = passages.document, passages.document.excerpts[0]
    worth = document.weights / np.maximum(document.hits.sum(axis=0), 1)
    texts = [excerpt.tidied for excerpt in passages.excerpts]
    is_lead = texts == [lead.tidied]  # as for most of a check's pages
    likeness = [1] if is_lead else similarities(lead.tidied, texts, passages.tools.encoders)

    def describe(excerpt: Excerpt) -> list[float]:
        sole = document.hits[excerpt.first : excerpt.last + 1].sum(axis=0) @ worth
        after, before = excerpt.first - lead.last, lead.first - excerpt.last
        return [sole, *np.log1p(np.maximum([after, before], 0))]

    return [likeness, *passages.each(describe)]


def _cross_encoder(passages: Passages) -> list[Any]:
    if passages.likely_relevance is None:
        scores = relevance_of(passages.excerpts, passages.tools.encoders)
    else:
        scores = np.full(len(passages.excerpts), passages.likely_relevance)
    return [scores, scores - scores.max()]


def _position(passages: Passages) -> list[Any]:
    length = len(passages.document.text)
    return passages.each(
        lambda e: [np.log1p(e.start / 100), e.start / length, np.log(len(e.text)), np.log(length)]
    )


def _sourcing(passages: Passages) -> list[Any]:
    """A passage helps more when it says who says so, or gives figures."""
    language = passages.document.language
    cues: tuple[Cue, ...] = ("saying", "confirmation", "denial")

    def describe(excerpt: Excerpt) -> Array:
        figures = sum(word[0].isdigit() for word in excerpt.plain.split())
        counts = [count_cues(cue, excerpt.plain, language) for cue in cues]
        return np.log1p([count_quotes(excerpt.text), figures, *counts])

    return passages.each(describe)


GROUPS: dict[str, Callable[[Passages], list[Any]]] = {
    "coverage": _coverage,
    "wording": _wording,
    "rest of page": _rest_of_page,
    "cross-encoder": _cross_encoder,
    "position": _position,
    "sourcing": _sourcing,
}
