"""Feature groups for pages. Each gives columns with one value for every page that was read."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit
from zlib import crc32

import numpy as np

from verification.engine.evidence import published
from verification.engine.evidence.cues import count_quotes
from verification.engine.evidence.documents import Document, rarity, share
from verification.engine.evidence.dossier import Dossier
from verification.engine.learning.heads import Array
from verification.engine.retrieval.results import JOURNALIST
from verification.engine.retrieval.urls import site_of

_LEADERS = 3


def _rank(dossier: Dossier) -> list[Any]:
    ranks = [1 if page.provider == JOURNALIST else page.search_rank for page in dossier.pages]
    return [np.log(np.maximum(ranks, 1))]


def _coverage(dossier: Dossier) -> list[Any]:
    """How many of the claim's keywords each part of a page has, also beside the best page's."""
    terms = len(dossier.subject.terms)
    # In another language, or against the second wording, only the best passage can be judged.
    own = [d.subject is dossier.subject and not d.foreign for d in dossier.documents]
    pooled = [d.hits for d, same in zip(dossier.documents, own, strict=True) if same]
    weights = rarity(np.vstack([np.zeros((0, terms), dtype=bool), *pooled]))
    rows: list[list[Any]] = []
    for page, lead, same in zip(dossier.pages, dossier.leads, own, strict=True):
        document = lead.document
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


def _cross_encoder(dossier: Dossier) -> list[Any]:
    scores = dossier.lead_relevance
    return [scores, np.full(len(scores), _top(scores))]


def _top(scores: Array) -> float:
    return float(np.sort(scores)[-_LEADERS:].mean())


def _focus(dossier: Dossier) -> list[Any]:
    """Whether the page is about the claim, or mentions it in passing."""

    def shape(document: Document) -> list[float]:
        close = document.matches > 0.4
        return [
            np.log1p(close.sum()),
            float(document.matches.mean()),
            np.log1p(document.excerpts[0].focus),
            np.log(len(document.text)),
        ]

    return list(np.array([shape(document) for document in dossier.documents]).T)


def _agreement(dossier: Dossier) -> list[Any]:
    """Pages on the same event as the best matches: in like words, and published near them."""
    leaders = np.argsort(-dossier.lead_relevance, kind="stable")[: _LEADERS + 1]
    texts = [f"{lead.document.title} {lead.tidied}" for lead in dossier.leads]
    vectors = dossier.tools.encoders.word_vectors([dossier.subject.text, *texts])
    likeness = vectors[1:] @ vectors[1:][leaders].T
    likeness[leaders, np.arange(len(leaders))] = vectors[1:][leaders] @ vectors[0]
    dates = [page.article.published if page.article else None for page in dossier.pages]
    days = np.array([date.toordinal() if date else np.nan for date in dates])
    near = np.abs(days[:, None] - days[leaders]) <= 7
    near[leaders, np.arange(len(leaders))] = False
    columns = np.array([likeness.mean(axis=1), near.mean(axis=1)])
    return [vectors[1:] @ vectors[0], likeness.max(axis=1), *columns, *_shared(columns)]


def _similarity(dossier: Dossier) -> list[Any]:
    claim, tools = dossier.subject.text, dossier.tools
    return [
        published.similarities(claim, [document.title for document in dossier.documents], tools),
        published.similarities(claim, [page.snippet for page in dossier.pages], tools),
    ]


def _segments(dossier: Dossier) -> list[Any]:
    return [[s.best_score for s in dossier.segments], [len(s.relevant) for s in dossier.segments]]


def _quotes(dossier: Dossier) -> list[Any]:
    return [[sum(map(count_quotes, segments.relevant)) for segments in dossier.segments]]


def _links(dossier: Dossier) -> list[Any]:
    return [[len(page.article.links) if page.article else 0 for page in dossier.pages]]


def _names(dossier: Dossier) -> list[Any]:
    best = zip(dossier.segments, dossier.documents, strict=True)
    counts = [published.name_counts(s.best, d.language, dossier.tools) for s, d in best]
    return list(np.array(counts).T)


def _url(dossier: Dossier) -> list[Any]:
    def shape(url: str) -> list[int]:
        path = urlsplit(url).path if site_of(url) else ""
        suffix = site_of(url).partition(".")[2]
        return [len(path), path.count("/"), url.startswith("https"), crc32(suffix.encode()) % 64]

    return list(np.array([shape(page.url or "") for page in dossier.pages]).T)


def _popularity(dossier: Dossier) -> list[Any]:
    return [[dossier.popularity(page) for page in dossier.pages]]


GROUPS: dict[str, Callable[[Dossier], list[Any]]] = {
    "rank": _rank,
    "coverage": _coverage,
    "cross-encoder": _cross_encoder,
    "focus": _focus,
    "agreement": _agreement,
    "similarity": _similarity,
    "segments": _segments,
    "quotes": _quotes,
    "links": _links,
    "names": _names,
    "url": _url,
    "popularity": _popularity,
}
