"""Other writers' texts, kept in a model as hashed frequency profiles, to compare against."""

import hashlib
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from verification.engine.flags.authorship.profiles import VIEWS, WORDING_VIEWS, Profile
from verification.engine.flags.authorship.steadiness import Steadiness, steadiness_of
from verification.engine.flags.hashing import Bag, commonest, look_up
from verification.engine.learning.heads import Array
from verification.engine.learning.model import Model

_FEWEST = 10
_FEWEST_IN_GENRE = 30
_MOST_A_SET, _MOST_A_WRITER, _FEWEST_WORDS = 350, 10, 200
_RARE = 0.7
_STEPS = 5  # a count is kept in one byte, as its root in fifths


class Placed(NamedTuple):
    """One text in one view."""

    vector: Array
    to_impostors: Array
    rare: Bag  # the features that the view does not keep, weighted on the vector's scale


@dataclass(frozen=True, eq=False)
class View:
    """The impostors as unit vectors of how far each frequency is from the usual."""

    ids: Array
    centre: Array
    scale: Array
    vectors: Array
    similarities: Array  # of each impostor to each

    def place(self, bags: Sequence[Bag]) -> list[Placed]:
        roots, totals = _roots(bags, self.ids)
        unusual = (roots / totals - self.centre) * self.scale
        vectors = _unit(unusual)
        # A feature that the impostors hardly use counts a little less than those that they do.
        lengths = totals[:, 0] * np.linalg.norm(unusual, axis=1) + 1e-9
        scale = _RARE * np.quantile(self.scale, 0.75) if len(self.ids) else 0
        weights = _STEPS * scale / lengths
        rare = []
        for bag, weight in zip(bags, weights, strict=True):
            outside = ~look_up(self.ids, bag.ids)[0]
            rare.append(Bag(bag.ids[outside], weight * np.sqrt(bag.counts[outside])))
        return list(map(Placed, vectors, vectors @ self.vectors.T, rare))


@dataclass(frozen=True, eq=False)
class Impostors:
    views: Mapping[str, View]
    genres: Array  # one-hot, by impostor; a row of zeros where its genre had too few texts
    writers: Array  # by impostor, or empty if the model does not say

    @cached_property
    def steadiness(self) -> dict[str, Steadiness]:
        return {
            name: steadiness_of(self.views[name].vectors, self.writers, self.genres)
            for name in WORDING_VIEWS
        }

    def place(self, texts: Iterable[Profile]) -> dict[Profile, dict[str, Placed]]:
        """By text and view. Many at once cost little more than one."""
        placed: dict[Profile, dict[str, Placed]] = {text: {} for text in texts}
        for name, view in self.views.items():
            found = view.place([text.views[name] for text in placed])
            for own, in_view in zip(placed.values(), found, strict=True):
                own[name] = in_view
        return placed


@dataclass(frozen=True)
class Impostor:
    profile: Profile
    language: str
    genre: str  # its data set
    writer: int


def keep_impostors(model: Model, candidates: Iterable[Impostor]) -> Model:
    by_language = _choose(candidates)
    sizes = Counter((lang, each.genre) for lang, found in by_language.items() for each in found)
    genres = sorted(genre for genre, size in sizes.items() if size >= _FEWEST_IN_GENRE)
    arrays, digests = dict(model.arrays), {}
    for language, impostors in by_language.items():
        if len(impostors) < _FEWEST:
            continue
        marks = [[(language, each.genre) == genre for genre in genres] for each in impostors]
        writers = [each.writer for each in impostors]
        own: dict[str, Array] = {
            "genres": np.array(marks, np.uint8),
            "writers": np.array(writers, np.uint32),
        }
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


def _choose(candidates: Iterable[Impostor]) -> dict[str, list[Impostor]]:
    """By language, a spread over the writers and data sets, in which no text comes twice."""
    by_opening: dict[int, Impostor] = {}
    for each in candidates:
        by_opening.setdefault(zlib.crc32(each.profile.text[:200].encode(errors="replace")), each)
    chosen = defaultdict(list)
    taken: Counter[object] = Counter()
    for _, each in sorted(by_opening.items()):
        genre = each.language, each.genre
        room = taken[genre] < _MOST_A_SET and taken[each.writer] < _MOST_A_WRITER
        if room and each.profile.word_count >= _FEWEST_WORDS:
            chosen[each.language].append(each)
            taken.update([genre, each.writer])
    return chosen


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
    writers = packed.arrays.get(f"{packed.language}.writers", np.zeros(0))
    return Impostors(views, packed.arrays[f"{packed.language}.genres"], writers)


def _roots(bags: Sequence[Bag], ids: Array) -> tuple[Array, Array]:
    roots = np.zeros((len(bags), len(ids)), np.uint8)
    for row, bag in zip(roots, bags, strict=True):
        found, places = look_up(ids, bag.ids)
        row[places] = np.minimum(np.rint(_STEPS * np.sqrt(bag.counts[found])), 255)
    totals = np.array([[max(1, bag.counts.sum())] for bag in bags], np.float32)
    return roots, np.sqrt(totals)


def _unit(rows: Array) -> Array:
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9), np.float32)
