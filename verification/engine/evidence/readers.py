"""The readers: pretrained models that say whether a text bears a claim out.

Nothing else sees a reader's logits. Each language has a quick reader, which looks at many pages,
and a careful one, which is three times as slow and reads only the pages that may matter.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from scipy.special import softmax

from verification.engine.encoders import pretrained
from verification.engine.encoders.inference import Encoders, Pair
from verification.engine.encoders.pretrained import Pretrained
from verification.engine.languages import tables
from verification.engine.learning.heads import Array

PAIRS = {
    "english": (pretrained.ENGLISH_BASE, pretrained.ENGLISH_LARGE),
    "multilingual": (pretrained.MULTILINGUAL_BASE, pretrained.MULTILINGUAL_LARGE),
}


class EntailmentReader(Protocol):
    @property
    def identity(self) -> str:
        """The model and its revision, for the trail."""

    def read(self, pairs: Sequence[Pair]) -> Array:
        """For each (text, claim): the chances that it supports, refutes, and does neither."""


class Readers(NamedTuple):
    quick: EntailmentReader
    careful: EntailmentReader


@dataclass(frozen=True)
class _PretrainedReader:
    model: Pretrained
    encoders: Encoders

    @property
    def identity(self) -> str:
        return self.model.identity

    def read(self, pairs: Sequence[Pair]) -> Array:
        return softmax(self.encoders.entailment(self.model, pairs), axis=1)  # type: ignore[no-any-return]


def pair_for(*languages: str) -> str:
    """The name of the pair that reads a claim and a text in these languages.

    A stray page in a sixth language must not start the download of the larger pair.
    """
    names = {tables(language).get("evidence", {}).get("readers") for language in languages}
    return "multilingual" if "multilingual" in names else "english"


def readers_of(pair: str, encoders: Encoders) -> Readers:
    return Readers(*(_PretrainedReader(model, encoders) for model in PAIRS[pair]))


def models_for(languages: Iterable[str]) -> list[Pretrained]:
    """The readers that a desk needs in order to check claims in these languages."""
    return [model for pair in dict.fromkeys(map(pair_for, languages)) for model in PAIRS[pair]]
