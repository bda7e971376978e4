"""Feature groups for the verdict. None describes the claim itself, only the evidence for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import softmax

from verification.engine.evidence import published
from verification.engine.evidence.dossier import Dossier
from verification.engine.evidence.verdict.hearing import Voice
from verification.engine.learning.heads import Array


@dataclass(frozen=True)
class Hearing:
    dossier: Dossier
    voices: Sequence[Voice]

    @cached_property
    def sides(self) -> Array:
        """For each origin, its surest support and its surest refutation."""
        origins = dict.fromkeys(voice.origin for voice in self.voices)
        return np.array(
            [
                np.max([v.chances[:2] for v in self.voices if v.origin == origin], axis=0)
                for origin in origins
            ]
        ).reshape(-1, 2)

    @cached_property
    def confidence(self) -> Array:
        """For each page of the dossier, how surely it takes a side."""
        found = np.zeros(len(self.dossier.pages))
        for voice in self.voices:
            found[voice.page] = max(found[voice.page], *voice.chances[:2])
        return found

    @cached_property
    def weights(self) -> Array:
        """The more relevant passages count for more, and copies share their origin's one voice."""
        origins = np.array([voice.origin for voice in self.voices])
        weights = softmax([voice.reading.relevance / 3 for voice in self.voices])
        weights /= (origins[:, None] == origins).sum(axis=1)
        return np.asarray(weights / weights.sum())


def _origins(hearing: Hearing) -> list[float]:
    """The two surest origins on each side, and the weight of them all."""
    ordered = -np.sort(-np.vstack([hearing.sides, np.zeros((2, 2))]), axis=0)
    return [*ordered[0], *ordered[0] ** 3, *ordered[1], *np.log1p((ordered**2).sum(axis=0))]


def _leaning(hearing: Hearing) -> list[float]:
    """Which way the passages lean, decisive or not."""
    if not hearing.voices:
        return [0.0] * 5
    leaning = np.array([voice.judgement.leaning for voice in hearing.voices])
    odds = np.log(leaning[:, 0] + 0.01) - np.log(leaning[:, 1] + 0.01)
    firmest = odds[leaning[:, 2].argmin()]
    return [*(hearing.weights @ leaning[:, :2]), hearing.weights @ odds, firmest, odds.min()]


def _entailment(hearing: Hearing) -> list[float]:
    """The NLI model's own view, which the stance model has weighed for single passages only."""
    if not hearing.voices:
        return [0.0] * 4
    views = np.array([voice.entailment for voice in hearing.voices])
    odds = np.log(views[:, :2] + 0.001) - np.log(views[:, 2:] + 0.001)
    return [*(hearing.weights @ views[:, :2]), *(hearing.weights @ odds)]


def _closeness(hearing: Hearing) -> list[float]:
    """A true claim tends to be found in the evidence nearly as it is worded, with its names."""
    rows = [
        [r.relevance, r.excerpt.coverage, 1 - len(r.absent_from_passage) / max(len(r.names), 1)]
        for r in (voice.reading for voice in hearing.voices)
    ]
    return list(hearing.weights @ np.array(rows)) if rows else [0.0] * 3


def _similarity(hearing: Hearing) -> list[float]:
    dossier = hearing.dossier
    titles, snippets = (
        published.similarities(dossier.subject.text, ["", *texts], dossier.tools).max()
        for texts in ([p.title for p in dossier.pages], [p.snippet for p in dossier.pages])
    )
    return [titles, snippets, max((s.best_score for s in dossier.segments), default=0)]


def _closest(hearing: Hearing) -> list[int]:
    scores = [segments.best_score for segments in hearing.dossier.segments]
    return [int(np.argmax(scores))] if scores else []


def _popularity(hearing: Hearing) -> list[float]:
    dossier = hearing.dossier
    return [sum(dossier.popularity(dossier.pages[at]) for at in _closest(hearing))]


def _sentiment(hearing: Hearing) -> Sequence[float]:
    for at in _closest(hearing):
        dossier = hearing.dossier
        return published.sentiment(dossier.segments[at].best, dossier.documents[at].language)
    return [0, 0]


GROUPS: dict[str, Callable[[Hearing], Sequence[float]]] = {
    "origins": _origins,
    "leaning": _leaning,
    "entailment": _entailment,
    "closeness": _closeness,
    "similarity": _similarity,
    "relevant pages": lambda hearing: [sum(bool(s.relevant) for s in hearing.dossier.segments)],
    "popularity": _popularity,
    "sentiment": _sentiment,
}
