"""How well texts answer a claim: by the cross-encoder, or by word vectors."""

from collections.abc import Sequence

import numpy as np

from verification.engine.encoders.inference import Encoders
from verification.engine.evidence.documents import Excerpt
from verification.engine.learning.heads import Array
from verification.engine.text.normalise import tidy

_TITLE_CHARACTERS = 90
_TEXT_CHARACTERS = 400


def relevance_of(excerpts: Sequence[Excerpt], encoders: Encoders) -> Array:
    return encoders.relevance([_pair(excerpt) for excerpt in excerpts]).astype(float)


def start_scoring(excerpts: Sequence[Excerpt], encoders: Encoders) -> None:
    """In the background, so that `relevance_of` finds the work done."""
    encoders.start_relevance([_pair(excerpt) for excerpt in excerpts])


def similarities(claim: str, texts: Sequence[str], encoders: Encoders) -> Array:
    vectors = encoders.word_vectors([claim, *map(tidy, texts)])
    return np.asarray(vectors[1:] @ vectors[0])


def _pair(excerpt: Excerpt) -> tuple[str, str]:
    title, text = (
        tidy(excerpt.document.title)[:_TITLE_CHARACTERS],
        excerpt.tidied[:_TEXT_CHARACTERS],
    )
    return (
        excerpt.document.subject.text,
        f"{title}. {text}" if title and title not in text else text,
    )
