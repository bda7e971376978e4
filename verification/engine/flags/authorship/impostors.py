"""Other writers' texts, kept in a model as hashed frequency profiles, to compare against."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from verification.engine.flags.authorship.profiles import VIEWS, Profile
from verification.engine.flags.hashing import Bag, commonest, look_up
from verification.engine.learning.heads import Array
from verification.engine.learning.model import Model

FEWEST = 10
_STEPS = 5  # a count is kept in one byte, as its root in fifths


@dataclass(frozen=True, eq=False)
class View:
    """The impostors as unit vectors of how far each frequency is from the usual."""

    ids: Array
    centre: Array
    scale: Array
    vectors: Array
    similarities: Array  # of each impostor to each

    def place(self, bags: Sequence[Bag]) -> Array:
        roots, totals = _roots(bags, self.ids)
        return _unit((roots / totals - self.centre) * self.scale)


Impostors = Mapping[str, View]


def keep_impostors(model: Model, by_language: Mapping[str, Sequence[Profile]]) -> Model:
    arrays, digests = dict(model.arrays), {}
    for language, profiles in by_language.items():
        if len(profiles) < FEWEST:
            continue
        digest = hashlib.sha256()
        for view, most in VIEWS.items():
            bags = [profile.views[view] for profile in profiles]
            ids = commonest(bags, most)
            roots, totals = _roots(bags, ids)
            for name, array in {"ids": ids, "roots": roots, "totals": totals}.items():
                arrays[f"{language}.{view}.{name}"] = array
                digest.update(array.tobytes())
        digests[language] = digest.hexdigest()
    return replace(model, arrays=arrays).with_settings(impostors=digests)


def impostors_of(model: Model, language: str) -> Impostors | None:
    digest = model.card.settings["impostors"].get(language)
    return _unpack(_Packed(digest, language, model.arrays)) if digest else None


@dataclass(frozen=True)
class _Packed:
    digest: str  # so that models which share their impostors unpack them once
    language: str
    arrays: Mapping[str, Array] = field(compare=False)


@lru_cache(maxsize=5)
def _unpack(packed: _Packed) -> Impostors:
    views = {}
    for view in VIEWS:
        ids, roots, totals = (
            packed.arrays[f"{packed.language}.{view}.{name}"] for name in ("ids", "roots", "totals")
        )
        rates = roots / totals
        # Half-way to z-scores: whole ones give rare, noisy features too much say.
        centre, scale = rates.mean(axis=0), 1 / np.sqrt(rates.std(axis=0) + 1e-6)
        vectors = _unit((rates - centre) * scale)
        views[view] = View(ids, centre, scale, vectors, vectors @ vectors.T)
    return views


def _roots(bags: Sequence[Bag], ids: Array) -> tuple[Array, Array]:
    roots = np.zeros((len(bags), len(ids)), np.uint8)
    for row, bag in zip(roots, bags, strict=True):
        found, places = look_up(ids, bag.ids)
        row[places] = np.minimum(np.rint(_STEPS * np.sqrt(bag.counts[found])), 255)
    totals = np.array([[max(1, bag.counts.sum())] for bag in bags], np.float32)
    return roots, np.sqrt(totals)


def _unit(rows: Array) -> Array:
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9), np.float32)
