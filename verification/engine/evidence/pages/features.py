"""Feature groups for pages. Each gives columns with one value for every page that was read."""

from collections.abc import Callable
from typing import Any

import numpy as np

from verification.engine.evidence.documents import Document, rarity, share
from verification.engine.evidence.found import Evidence
from verification.engine.evidence.relevance import similarities
from verification.engine.evidence.stance.signs import names_in
from verification.engine.learning.heads import Array
from verification.engine.retrieval.results import JOURNALIST

_LEADERS = 3


def _rank(evidence: Evidence) -> list[Any]:
    ranks = [1 if p.page.provider == JOURNALIST else p.rank for p in evidence.pages]
    return [np.log(np.maximum(ranks, 1))]


def _coverage(evidence: Evidence) -> list[Any]:
    """How many of the claim's keywords each part of a page has, also beside the best page's."""
    terms = len(evidence.subject.terms)
    # In another language, or against the second wording, only the best passage can be judged.
    documents = [found.document for found in evidence.pages]
    own = [d.subject is evidence.subject and not d.foreign for d in documents]
    pooled = [d.hits for d, same in zip(documents, own, strict=True) if same]
    weights = rarity(np.vstack([np.zeros((0, terms), dtype=bool), *pooled]))
    rows: list[list[Any]] = []
    for found, same in zip(evidence.pages, own, strict=True):
        page, document, lead = found.page, found.document, found.lead
        if not same:
            rows.append([lead.coverage] * 8)
            continue
        anywhere = document.terms_within()
        rows.append(
            [
                lead.coverage,
                lead.hits @ weights,
                (document.hits @ weights).max(),
                share(anywhere),
                anywhere @ weights,
                document.terms_within(0, 3) @ weights,
                document.terms_in(document.title) @ weights,
                document.terms_in(page.snippet or lead.text) @ weights,
            ]
        )
    columns = np.array(rows).T
    return [*columns, *(columns - columns.max(axis=1, keepdims=True)), *_shared(columns[[0, 3]])]


def _shared(columns: Array) -> Array:
    """Each column's mean, for every page: a claim in the news has many useful pages, a myth few."""
    return np.broadcast_to(columns.mean(axis=1, keepdims=True), columns.shape)


def _cross_encoder(evidence: Evidence) -> list[Any]:
    scores = np.array([found.relevance for found in evidence.pages])
    return [scores, np.full(len(scores), _top(scores))]


def _top(scores: Array) -> float:
    return float(np.sort(scores)[-_LEADERS:].mean())


def _focus(evidence: Evidence) -> list[Any]:
    """Whether the page is about the claim, or mentions it in passing."""

    def shape(document: Document) -> list[float]:
        close = document.matches > 0.4
        return [
            np.log1p(close.sum()),
            float(document.matches.mean()),
            np.log1p(document.excerpts[0].focus),
            np.log(len(document.text)),
        ]

    return list(np.array([shape(found.document) for found in evidence.pages]).T)


def _agreement(evidence: Evidence) -> list[Any]:
    """Pages on the same event as the best matches: in like words, and published near them."""
    scores = np.array([found.relevance for found in evidence.pages])
    leaders = np.argsort(-scores, kind="stable")[: _LEADERS + 1]
    texts = [f"{found.document.title} {found.lead.tidied}" for found in evidence.pages]
    vectors = evidence.tools.encoders.word_vectors([evidence.subject.text, *texts])
    likeness = vectors[1:] @ vectors[1:][leaders].T
    likeness[leaders, np.arange(len(leaders))] = vectors[1:][leaders] @ vectors[0]
    dates = [found.exact_text.published for found in evidence.pages]
    days = np.array([date.toordinal() if date else np.nan for date in dates])
    near = np.abs(days[:, None] - days[leaders]) <= 7
    near[leaders, np.arange(len(leaders))] = False
    columns = np.array([likeness.mean(axis=1), near.mean(axis=1)])
    return [vectors[1:] @ vectors[0], likeness.max(axis=1), *columns, *_shared(columns)]


def _similarity(evidence: Evidence) -> list[Any]:
    claim, encoders = evidence.subject.text, evidence.tools.encoders
    return [
        similarities(claim, [found.document.title for found in evidence.pages], encoders),
        similarities(claim, [found.page.snippet for found in evidence.pages], encoders),
    ]


def _missing_names(evidence: Evidence) -> list[Any]:
    """A page that lacks the claim's people and places is about a neighbouring event."""
    subject = evidence.subject
    names = subject.hits([name.text for name in names_in(subject, evidence.tools)])

    def missing(document: Document) -> float:
        if document.subject is not subject or document.foreign or not len(names):
            return 0.0
        return float(np.mean(2 * (names & document.terms_within()).sum(axis=1) < names.sum(axis=1)))

    shares = [missing(found.document) for found in evidence.pages]
    return [shares, [len(names)] * len(shares)]


def _links(evidence: Evidence) -> list[Any]:
    return [[len(p.page.article.links) if p.page.article else 0 for p in evidence.pages]]


GROUPS: dict[str, Callable[[Evidence], list[Any]]] = {
    "rank": _rank,
    "coverage": _coverage,
    "cross-encoder": _cross_encoder,
    "focus": _focus,
    "agreement": _agreement,
    "similarity": _similarity,
    "links": _links,
    "missing names": _missing_names,
}
