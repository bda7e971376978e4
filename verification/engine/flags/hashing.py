"""Runs of characters or words as numbers, so that a model holds no text.

scikit-learn's hashing vectoriser cuts each run out in Python, which is too slow inside a check.
"""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from verification.engine.learning.heads import Array

BITS = 24
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Bag(NamedTuple):
    """Distinct ids in rising order, and how often each occurs."""

    ids: Array
    counts: Array


def characters(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)


def token_codes(tokens: Iterable[str]) -> Array:
    return np.array([zlib.crc32(token.encode(errors="replace")) for token in tokens], np.uint64)


def runs(units: Array, size: int, salt: int = 0) -> Array:
    """An id for each run of `size` units. Another salt gives unrelated ids."""
    count = max(0, len(units) - size + 1)
    mixed = np.full(count, salt + size, np.uint64) * _MIX
    for offset in range(size):
        mixed = (mixed + units[offset : offset + count]) * _MIX
        mixed ^= mixed >> np.uint64(29)
    return ((mixed * _MIX) >> np.uint64(64 - BITS)).astype(np.uint32)


def bag(units: Array, sizes: Sequence[int], salt: int = 0) -> Bag:
    ids = np.concatenate([runs(units, size, salt) for size in sizes])
    distinct, counts = np.unique(ids, return_counts=True)
    return Bag(distinct, counts.astype(np.float32))


def look_up(vocabulary: Array, ids: Array) -> tuple[Array, Array]:
    """Which of the ids a sorted vocabulary has, and the places of those."""
    if not len(vocabulary):
        return np.zeros(len(ids), bool), np.zeros(0, int)
    places = np.minimum(np.searchsorted(vocabulary, ids), len(vocabulary) - 1)
    found = vocabulary[places] == ids
    return found, places[found]


def commonest(bags: Sequence[Bag], most: int) -> Array:
    """The sorted ids that are in the most bags, and in at least two."""
    ids, spread = np.unique(np.concatenate([bag.ids for bag in bags]), return_counts=True)
    best = np.argsort(-spread, kind="stable")[:most]
    return np.sort(ids[best[spread[best] > 1]])
