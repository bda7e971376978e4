"""The known and questioned texts among the impostors most like them."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from verification.engine.flags.authorship.impostors import Impostors, Placed
from verification.engine.flags.authorship.profiles import VIEWS, WORDING_VIEWS
from verification.engine.flags.flag import Point, Writer
from verification.engine.flags.hashing import Bag
from verification.engine.learning.heads import Array

# How many features there are: of all the views together, with those of each, and for one genre.
LIKENESS, CLOSENESS, BY_GENRE = 5, 5 + len(VIEWS), 4 + len(VIEWS)
WORDING = 4
COHORT, _WIDE_COHORT = 100, 200
_SAME_TEXT = 0.75  # an impostor this close to one of the texts is a copy of it
_RIDGE = 1.0
CLOSEST = 20
_NEIGHBOURS = 10
_PLOTTED = 25


class Lineup:
    """The questioned text is the last row of everything."""

    def __init__(
        self, impostors: Impostors, texts: Sequence[Mapping[str, Placed]], writers: Sequence[int]
    ) -> None:
        """The impostors by any of `writers` are left out."""
        self.views, self._impostors, self._texts = impostors.views, impostors, texts
        self.own = {name: np.array([text[name].vector for text in texts]) for name in self.views}
        self._across = {
            name: np.array([text[name].to_impostors for text in texts]).T for name in self.views
        }
        usable = self._across["four_letters"].max(axis=1) < _SAME_TEXT
        usable[np.flatnonzero(np.isin(impostors.writers, writers))] = False
        self._usable = np.flatnonzero(usable if usable.sum() > 2 else np.ones_like(usable))

    @cached_property
    def closeness(self) -> Array:
        """How alike the texts are in what sets them apart from writers of their kind.

        Genre and subject make any two texts alike. So in each view the cohort's mean is taken
        off, the directions in which the cohort varies are damped, and the cosine is of the rest.
        """
        views = np.array([self._closeness(name) for name in self.views])
        mean = views.mean(axis=0)
        return np.concatenate([10 * mean, 5 * (views[:, 0] - mean[0])])

    def wording(self) -> Array:
        """The closeness in letters and words, with those that are too rare for a view to keep.

        Two texts that share a name, a spelling or a turn of phrase which hardly anyone else uses
        are likely to have one writer, in any language. It is given again for each genre.
        """
        found = []
        for name in WORDING_VIEWS:
            personal, rare = self._personal(name), [text[name].rare for text in self._texts]
            found.append(_cosines(personal @ personal.T + _products(rare)))
        # The first little that two texts share says most, so the scale is logarithmic.
        return np.outer([1, *self._shares], 2 * np.arcsinh(20 * np.mean(found, axis=0))).ravel()

    def by_genre(self) -> Array:
        """The closeness again for each genre, as far as the nearest impostors are of it.

        Reporters are told apart by their beats, and essayists by their small words.
        """
        features = [*self.closeness[:3], *3 * self.closeness[LIKENESS:], 2]
        return np.outer(self._shares, features).ravel()

    def plot(self) -> tuple[Point, ...]:
        """Each text by its likeness to the author's other texts, and to the other writers'."""
        others = self.cohort("frames", _PLOTTED)[0]
        whole = np.mean([self._similarities(name, others) for name in self.views], axis=0)
        count = len(others)
        writers = [Writer.OTHER] * count + [Writer.AUTHOR] * (len(whole) - count - 1)
        np.fill_diagonal(whole, np.nan)
        if writers.count(Writer.AUTHOR) == 1:  # nothing to be like but itself
            whole[count, count] = np.nanmax(whole[count]) + np.nanstd(whole[count])
        axes = np.nanmean(whole[:, count:-1], axis=1), np.nanmean(whole[:, :count], axis=1)
        across, up = ((axis - axis.min()) / (np.ptp(axis) + 1e-9) for axis in axes)
        places = zip([*writers, Writer.QUESTIONED], across, up, strict=True)
        return tuple(Point(who, round(float(x), 3), round(float(y), 3)) for who, x, y in places)

    @cached_property
    def _shares(self) -> Array:
        """Of each genre among the nearest impostors."""
        nearest = self.cohort("words", _NEIGHBOURS)[0]
        return np.asarray(self._impostors.genres[nearest].mean(axis=0))

    def _closeness(self, name: str) -> list[float]:
        cohort, nearness = self.cohort(name, COHORT)
        whole, count = self._similarities(name, cohort), len(cohort)
        mean = whole[:count].mean(axis=0)
        whole = whole - mean - mean[:, None] + mean[:count].mean()
        explained = np.linalg.solve(
            whole[:count, :count] + _RIDGE * np.eye(count), whole[:count, count:]
        )
        rest = whole[count:, count:] - whole[count:, :count] @ explained
        # Texts far from every impostor are alike for that alone, which the model allows for.
        return [*_cosines(rest)[:3], nearness[-CLOSEST:].mean(), nearness.mean()]

    def _personal(self, name: str) -> Array:
        """The texts without what changes between one writer's pieces, such as the day's story.

        Those changes are learnt from the cohort: how each impostor differs from its writer's other
        texts, or from the whole cohort if there are none.
        """
        view, cohort = self.views[name], self.cohort(name, _WIDE_COHORT)[0]
        writers, each = self._impostors.writers[cohort], np.eye(len(cohort), dtype=np.float32)
        peers = writers[:, None] == writers
        peers[peers.sum(axis=1) == 1] = True
        changes = each - peers / peers.sum(axis=1, keepdims=True, dtype=np.float32)
        among = view.similarities[np.ix_(cohort, cohort)]
        across = self._across[name][cohort] - among.mean(axis=1, keepdims=True)
        amounts = np.linalg.solve(changes @ among @ changes.T + _RIDGE * each, changes @ across)
        explained = (amounts.T @ changes + 1 / len(cohort)) @ view.vectors[cohort]
        weights = self._impostors.steadiness[name].weights(writers)
        return np.asarray((self.own[name] - explained) * weights)

    def cohort(self, name: str, size: int) -> tuple[Array, Array]:
        """The nearest impostors, nearest last, and how near."""
        across, own = self._across[name][self._usable], self.own[name]
        author = np.linalg.norm(own[:-1].mean(axis=0)) + 1e-9
        nearness = across[:, :-1].mean(axis=1) / author + across[:, -1]
        order = np.argsort(nearness, kind="stable")[-size:]
        return self._usable[order], nearness[order]

    def _similarities(self, name: str, cohort: Array) -> Array:
        among = self.views[name].similarities[np.ix_(cohort, cohort)]
        across, own = self._across[name][cohort], self.own[name]
        return np.block([[among, across], [across.T, own @ own.T]]).astype(float)


def _cosines(products: Array) -> list[float]:
    """Of the questioned text to the known ones' centre, and to each on average; among the known
    ones; and to the nearest of them."""
    lengths = np.sqrt(np.maximum(np.diag(products), 1e-9))
    cosines = products / lengths / lengths[:, None]
    known, to_known = cosines[:-1, :-1], cosines[-1, :-1]
    among_known = known[~np.eye(len(known), dtype=bool)].sum() / max(1, known.size - len(known))
    to_centre = to_known.mean() / np.sqrt(max(known.mean(), 1e-3))
    return [to_centre, to_known.mean(), among_known, to_known.max()]


def _products(bags: Sequence[Bag]) -> Array:
    ids, columns = np.unique(np.concatenate([bag.ids for bag in bags]), return_inverse=True)
    rows = np.zeros((len(bags), len(ids)), np.float32)
    owners = np.repeat(np.arange(len(bags)), [len(bag.ids) for bag in bags])
    rows[owners, columns] = np.concatenate([bag.counts for bag in bags])
    return rows @ rows.T
