"""The known and questioned texts among the impostors most like them."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from verification.engine.flags.authorship.impostors import Impostors
from verification.engine.flags.authorship.profiles import VIEWS, Profile
from verification.engine.flags.flag import Point, Writer
from verification.engine.learning.heads import Array

CLOSENESS, BY_GENRE = 5 + len(VIEWS), 4 + len(VIEWS)  # how many features each gives
_COHORT = 100
_SAME_TEXT = 0.75  # an impostor this close to one of the texts is a copy of it
_RIDGE = 1.0
CLOSEST = 20
_NEIGHBOURS = 10
_PLOTTED = 25


class Lineup:
    """The questioned text is the last row of everything."""

    def __init__(
        self, impostors: Impostors, texts: Sequence[Profile], left_out: Collection[int] = ()
    ) -> None:
        self.views, self._genres = impostors.views, impostors.genres
        self.own = {
            name: view.place([text.views[name] for text in texts])
            for name, view in self.views.items()
        }
        self._across = {name: self.views[name].vectors @ own.T for name, own in self.own.items()}
        usable = self._across["four_letters"].max(axis=1) < _SAME_TEXT
        usable[list(left_out)] = False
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

    def by_genre(self) -> Array:
        """The closeness again for each genre, as far as the nearest impostors are of it.

        Reporters are told apart by their beats, and essayists by their small words.
        """
        shares = self._genres[self.cohort("words", _NEIGHBOURS)[0]].mean(axis=0)
        return np.outer(shares, [*self.closeness[:3], *3 * self.closeness[5:], 2]).ravel()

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

    def _closeness(self, name: str) -> list[float]:
        cohort, nearness = self.cohort(name, _COHORT)
        whole, count = self._similarities(name, cohort), len(cohort)
        mean = whole[:count].mean(axis=0)
        whole = whole - mean - mean[:, None] + mean[:count].mean()
        explained = np.linalg.solve(
            whole[:count, :count] + _RIDGE * np.eye(count), whole[:count, count:]
        )
        rest = whole[count:, count:] - whole[count:, :count] @ explained
        lengths = np.sqrt(np.maximum(np.diag(rest), 1e-9))
        cosines = rest / lengths / lengths[:, None]
        known, to_known = cosines[:-1, :-1], cosines[-1, :-1]
        among_known = known[~np.eye(len(known), dtype=bool)].sum() / max(1, known.size - len(known))
        return [
            to_known.mean() / np.sqrt(max(known.mean(), 1e-3)),
            to_known.mean(),
            among_known,
            # Texts far from every impostor are alike for that alone, which the model allows for.
            nearness[-CLOSEST:].mean(),
            nearness.mean(),
        ]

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
