"""Which features differ between writers, and stay the same in the texts of each."""

from dataclasses import dataclass

import numpy as np

from verification.engine.learning.heads import Array

_FEWEST_TEXTS, _FEWEST_WRITERS = 3, 5
_GAIN = 4  # a feature that only the writer decides weighs this much more than one that is chance


@dataclass(frozen=True, eq=False)
class Steadiness:
    """Sums of squares, with a row for each writer, so that any of them can be left out."""

    writers: Array
    sizes: Array
    about_writer: Array
    about_genre: Array

    def weights(self, writers: Array) -> Array:
        """For each feature, going by these writers. All are alike if too few have several texts."""
        chosen = np.isin(self.writers, writers).astype(np.float32)
        if chosen.sum() < _FEWEST_WRITERS:
            return np.ones(self.about_writer.shape[1], np.float32)
        within = chosen @ self.about_writer / (chosen @ (self.sizes - 1))
        overall = chosen @ self.about_genre / (chosen @ self.sizes)
        weights = 1 + _GAIN * np.clip(1 - (within + 1e-9) / (overall + 1e-9), 0, 1)
        return np.asarray(weights / np.sqrt(np.mean(weights**2)), np.float32)


def steadiness_of(vectors: Array, writers: Array, genres: Array) -> Steadiness:
    """Each argument has a row for each text."""
    names, sizes = np.unique(writers, return_counts=True)
    names, sizes = names[sizes >= _FEWEST_TEXTS], sizes[sizes >= _FEWEST_TEXTS]
    kinds = np.unique(genres, axis=0, return_inverse=True)[1].ravel()
    usual = np.array([vectors[kinds == kind].mean(axis=0) for kind in range(kinds.max() + 1)])
    squares = np.zeros((2, len(names), vectors.shape[1]), np.float32)
    for at, name in enumerate(names):
        own = vectors[writers == name]
        for side, centre in enumerate((own.mean(axis=0), usual[kinds[writers == name]])):
            squares[side, at] = ((own - centre) ** 2).sum(axis=0)
    return Steadiness(names, sizes, squares[0], squares[1])
