"""Feature groups of a text: how each is read, and how it is weighted into a model's columns."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from scipy import sparse

from verification.engine.flags.article_text import ArticleText
from verification.engine.flags.hashing import Bag, bag, commonest, look_up
from verification.engine.learning.heads import Array, Matrix


@dataclass(frozen=True)
class TrainingRows:
    """What a group may know about the training rows."""

    suspect: Array
    languages: Array
    weights: Array


class FeatureGroup(Protocol):
    def read(self, text: ArticleText) -> Any:
        """What the group needs of one text, whatever the model."""

    def fit(self, values: Sequence[Any], training: TrainingRows) -> dict[str, Array]:
        """The arrays that `columns` needs."""

    def columns(self, values: Sequence[Any], arrays: Mapping[str, Array]) -> Matrix: ...


@dataclass(frozen=True)
class Measures:
    """A fixed number of measures, centred, and scaled to a typical length of `weight`."""

    measure: Callable[[ArticleText], Array]
    weight: float = 1.0
    one_scale: bool = False  # for the dimensions of a vector, which are comparable as they are

    def read(self, text: ArticleText) -> Array:
        return self.measure(text)

    def fit(self, values: Sequence[Array], training: TrainingRows) -> dict[str, Array]:
        rows = np.array(values, np.float32)
        variance = rows.var(axis=0)
        spread = np.full_like(variance, variance.mean()) if self.one_scale else variance
        scale = self.weight * (spread > 1e-9) / np.sqrt((spread + 1e-9) * rows.shape[1])
        return {"centre": rows.mean(axis=0), "scale": scale.astype(np.float32)}

    def columns(self, values: Sequence[Array], arrays: Mapping[str, Array]) -> Matrix:
        return (np.array(values, np.float32) - arrays["centre"]) * arrays["scale"]


@dataclass(frozen=True)
class Grams:
    """Hashed n-grams, weighted by rarity (TF-IDF), in rows of length `weight`."""

    units: str  # the attribute of an ArticleText to take runs of
    sizes: tuple[int, ...]
    weight: float = 1.0
    most: int = 60_000
    language: str | None = None  # if given, a text in any other has none of these n-grams

    def read(self, text: ArticleText) -> Bag:
        # Salted by language: a comma or a figure tells something else in each.
        salt = zlib.crc32(text.language.encode())
        units = getattr(text, self.units)
        return bag(units if self.language in (None, text.language) else units[:0], self.sizes, salt)

    def fit(self, values: Sequence[Bag], training: TrainingRows) -> dict[str, Array]:
        weighted = [value for value, weight in zip(values, training.weights, strict=True) if weight]
        ids = commonest(weighted, self.most)
        present = (_counts(values, ids) > 0).astype(np.float32)
        return {"ids": ids, "worth": self.worth(present, training).astype(np.float16)}

    def worth(self, present: Matrix, training: TrainingRows) -> Array:
        return np.asarray(np.log(present.shape[0] / (np.ones(present.shape[0]) @ present)) + 1)

    def damp(self, counts: Array) -> Array:
        return np.asarray(1 + np.log(counts))

    def columns(self, values: Sequence[Bag], arrays: Mapping[str, Array]) -> Matrix:
        rows = _counts(values, arrays["ids"])
        rows.data = self.damp(rows.data) * arrays["worth"][rows.indices]
        lengths = np.sqrt(np.asarray(rows.power(2).sum(axis=1)).ravel())
        rows.data *= np.repeat(self.weight / np.maximum(lengths, 1e-9), np.diff(rows.indptr))
        return rows


class PresentGrams(Grams):
    """Only whether each n-gram occurs."""

    def worth(self, present: Matrix, training: TrainingRows) -> Array:
        return np.ones(present.shape[1])

    def damp(self, counts: Array) -> Array:
        return np.ones_like(counts)


class ContrastGrams(PresentGrams):
    """Weighted by how unevenly the two labels use each, as naive Bayes would."""

    def worth(self, present: Matrix, training: TrainingRows) -> Array:
        sizes = np.asarray(present.sum(axis=1)).ravel() * training.weights
        shares = np.zeros((2, len(sizes)))
        for language in np.unique(training.languages):
            within = training.languages == language
            # Each label gets the same total, so that a wordier one does not own every n-gram.
            for share, rows in zip(shares, (training.suspect, ~training.suspect), strict=True):
                balance = sizes[within].sum() / 2 / max(sizes[within & rows].sum(), 1)
                share[within & rows] = training.weights[within & rows] * balance
        suspect, other = shares @ present + 1
        return np.asarray(np.abs(np.log(suspect / other)))


def fit_groups(
    groups: Mapping[str, FeatureGroup], texts: Sequence[Mapping[str, Any]], training: TrainingRows
) -> dict[str, Array]:
    """The arrays of all the groups. Each text is given as what the groups read of it, by name."""
    return {
        f"{name}.{key}": array
        for name, group in groups.items()
        for key, array in group.fit([text[name] for text in texts], training).items()
    }


def group_columns(
    groups: Mapping[str, FeatureGroup],
    arrays: Mapping[str, Array],
    texts: Sequence[Mapping[str, Any]],
) -> Matrix:
    parts = []
    for name, group in groups.items():
        prefix = f"{name}."
        own = {key.removeprefix(prefix): arrays[key] for key in arrays if key.startswith(prefix)}
        parts.append(sparse.csr_matrix(group.columns([text[name] for text in texts], own)))
    return sparse.hstack(parts, format="csr", dtype=np.float32)


def _counts(values: Sequence[Bag], ids: Array) -> Matrix:
    found = [look_up(ids, value.ids) for value in values]
    return sparse.csr_matrix(
        (
            np.concatenate([v.counts[has] for v, (has, _) in zip(values, found, strict=True)]),
            np.concatenate([places for _, places in found]),
            np.cumsum([0, *(len(places) for _, places in found)]),
        ),
        shape=(len(values), len(ids)),
    )


MEANING = Measures(lambda text: text.meaning, 0.25, one_scale=True)
WORD_VECTORS = Measures(lambda text: text.word_vectors, 0.3, one_scale=True)
