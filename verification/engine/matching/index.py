"""Every fact-check's words and meaning in memory, to shortlist a few among 100,000 at once."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from verification.engine.encoders.inference import EMBEDDING_WIDTH, Encoders, Vectors
from verification.engine.matching.fact_checks import FactCheck

BUCKETS = 1 << 22
BY_BOTH = 8  # places on the shortlist
BY_MEANING = 3  # further places, since a fact-check in another language shares no words
MEANING_WEIGHT = 40  # a cosine, in points of BM25

_K1, _B = 1.2, 0.75
# A small library says little about how rare a word is, so its counts are mixed with a usual value.
_USUAL_RARITY, _HALF_TRUSTED_SIZE = 5.5, 200
_CHUNK = 2048  # vectors widened at a time: they stay in the processor's cache


@dataclass(frozen=True)
class Packed:
    terms: bytes  # a 32-bit hash for each occurrence
    vector: bytes  # 8 bits a dimension


def pack(fact_checks: Sequence[FactCheck], encoders: Encoders) -> list[Packed]:
    vectors = encoders.embed([fact_check.gist for fact_check in fact_checks])
    scaled = np.rint(vectors * 127 / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    return [
        Packed(np.array(list(map(_bucket, found.terms())), "<i4").tobytes(), vector.tobytes())
        for found, vector in zip(fact_checks, scaled, strict=True)
    ]


def _bucket(term: str) -> int:
    return zlib.crc32(term.encode()) % BUCKETS


class Index:
    """It never changes once built, so threads can share it."""

    def __init__(self, ids: Sequence[int], packed: Sequence[Packed], base: "Index | None" = None):
        """Hold these fact-checks, after those of `base`."""
        lengths = np.array([len(one.terms) // 4 for one in packed], dtype=np.int32)
        terms = np.frombuffer(b"".join(one.terms for one in packed), "<i4")
        rows = np.repeat(np.arange(len(packed), dtype=np.int32), lengths)
        vectors = np.frombuffer(b"".join(one.vector for one in packed), np.int8)
        vectors = vectors.reshape(len(packed), EMBEDDING_WIDTH)
        norms = np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float32))
        counts = sparse.csc_array(
            (np.ones(len(terms), np.int16), (rows, terms)), shape=(len(packed), BUCKETS)
        )
        self.ids: list[int] = [*(base.ids if base else ()), *ids]
        self._counts: Any = sparse.vstack([base._counts, counts], "csc") if base else counts
        self._lengths: NDArray[Any] = np.concatenate([base._lengths, lengths]) if base else lengths
        self._vectors: NDArray[Any] = np.concatenate([base._vectors, vectors]) if base else vectors
        self._norms: NDArray[Any] = np.concatenate([base._norms, norms]) if base else norms

    def frequency(self, term: str) -> int:
        """How many fact-checks have this term."""
        span = self._postings(term)
        return int(span.stop - span.start)

    def rarity(self, term: str) -> float:
        """BM25's inverse document frequency."""
        size = len(self.ids)
        trust = size / (size + _HALF_TRUSTED_SIZE)
        counted = math.log((size + 1) / (self.frequency(term) + 0.5))
        return trust * counted + (1 - trust) * _USUAL_RARITY

    def shortlist(self, terms: Sequence[str], vector: Vectors) -> list[tuple[int, float]]:
        """The likeliest fact-checks' ids, each with the cosine of its meaning and the claim's."""
        if not self.ids:
            return []
        chunks = range(0, len(self.ids), _CHUNK)
        products = [self._vectors[at : at + _CHUNK].astype(np.float32) @ vector for at in chunks]
        cosines = np.concatenate(products) / self._norms
        both = self._bm25(terms) + MEANING_WEIGHT * cosines
        rows = dict.fromkeys([*_best(both, BY_BOTH), *_best(cosines, BY_MEANING)])
        return [(self.ids[row], float(cosines[row])) for row in rows]

    def _bm25(self, terms: Sequence[str]) -> NDArray[Any]:
        scores = np.zeros(len(self.ids))
        damping = _K1 * (1 - _B + _B * self._lengths / max(1, self._lengths.mean()))
        for term in terms:
            span = self._postings(term)
            rows, counts = self._counts.indices[span], self._counts.data[span]
            scores[rows] += self.rarity(term) * counts * (_K1 + 1) / (counts + damping[rows])
        return scores

    def _postings(self, term: str) -> slice:
        bucket = _bucket(term)
        return slice(*self._counts.indptr[bucket : bucket + 2])


def _best(scores: NDArray[Any], count: int) -> list[int]:
    """Equal scores go to the earlier row."""
    least = np.partition(scores, -count)[-count] if len(scores) > count else -np.inf
    rows = np.flatnonzero(scores >= least)
    return list(rows[np.argsort(-scores[rows], kind="stable")][:count])
