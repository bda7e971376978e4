"""Other writers' texts, kept in a model as hashed frequency profiles, to compare against."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from verification.engine.flags.authorship.profiles import VIEWS, Profile
from verification.engine.flags.hashing import Bag, commonest, look_up
from verification.engine.learning.heads import Array
from verification.engine.learning.model import Model

_FEWEST = 10
_FEWEST_IN_GENRE = 30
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


@dataclass(frozen=True, eq=False)
class Impostors:
    views: Mapping[str, View]
    genres: Array  # one-hot, by impostor; a row of zeros where its genre had too few texts


@dataclass(frozen=True)
class Impostor:
    profile: Profile
    genre: str  # its data set
    writer: int


def keep_impostors(model: Model, by_language: Mapping[str, Sequence[Impostor]]) -> Model:
    sizes = Counter((lang, each.genre) for lang, found in by_language.items() for each in found)
    genres = sorted(genre for genre, size in sizes.items() if size >= _FEWEST_IN_GENRE)
    arrays, digests = dict(model.arrays), {}
    for language, impostors in by_language.items():
        if len(impostors) < _FEWEST:
            continue
        marks = [[(language, each.genre) == genre for genre in genres] for each in impostors]
        own = {"genres": np.array(marks, np.uint8)}
        for view, most in VIEWS.items():
            bags = [each.profile.views[view] for each in impostors]
            own[f"{view}.ids"] = ids = commonest(bags, most)
            own[f"{view}.roots"], own[f"{view}.totals"] = _roots(bags, ids)
        arrays |= {f"{language}.{name}": array for name, array in own.items()}
        digests[language] = hashlib.sha256(b"".join(a.tobytes() for a in own.values())).hexdigest()
    return replace(model, arrays=arrays).with_settings(impostors=digests, genres=len(genres))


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
    return Impostors(views, packed.arrays[f"{packed.language}.genres"])


def _roots(bags: Sequence[Bag], ids: Array) -> tuple[Array, Array]:
    roots = np.zeros((len(bags), len(ids)), np.uint8)
    for row, bag in zip(roots, bags, strict=True):
        found, places = look_up(ids, bag.ids)
        row[places] = np.minimum(np.rint(_STEPS * np.sqrt(bag.counts[found])), 255)
    totals = np.array([[max(1, bag.counts.sum())] for bag in bags], np.float32)
    return roots, np.sqrt(totals)


def _unit(rows: Array) -> Array:
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9), np.float32)
