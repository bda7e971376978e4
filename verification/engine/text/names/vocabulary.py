"""What the sentence encoder's vocabulary says of a word, boiled down for the name tagger.

The tagger's training data is small and has no Spanish or Greek. The vocabulary covers all five
languages, and tells it whether a word is common, whether it is usually capitalised, and which
words of other languages it resembles. The model keeps this by hash, so tagging needs no encoder.
"""

import json
import zlib
from functools import cache

import numpy as np

from verification.engine.learning.heads import Array
from verification.engine.text.english import english_tags
from verification.engine.text.names.sounds import KNOWN_SCRIPTS, script
from verification.engine.text.normalise import normalise

_CLUSTERS = 400
_DIMENSIONS = 96
_WORD_START = "▁"
_ABSENT = -16.0  # the log-probability of a spelling that is too rare to be listed


def key_of(word: str) -> int:
    return zlib.crc32(word.encode())


@cache
def distil() -> dict[str, Array]:
    """Arrays for the model: each word's hash, and its casing, frequency and cluster."""
    from sklearn.cluster import MiniBatchKMeans
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import normalize

    from verification.engine.encoders.pretrained import EMBEDDING, RELEVANCE
    from verification.engine.encoders.store import ensure

    folder = ensure(EMBEDDING)
    pieces = json.loads((ensure(RELEVANCE) / "tokenizer.json").read_text("utf-8"))["model"]["vocab"]
    spellings: dict[str, list[tuple[float, bool, int]]] = {}
    for row, (piece, weight) in enumerate(pieces):
        word = piece.removeprefix(_WORD_START)
        if word != piece and word.isalpha() and script(word) in KNOWN_SCRIPTS:
            spellings.setdefault(normalise(word), []).append((weight, word[0].isupper(), row))
    rows = [max(found)[2] for found in spellings.values()]
    vectors = normalize(np.load(folder / "tokens.npy", mmap_mode="r")[rows].astype(np.float32))
    # Each script has a region of its own; without its centre, translations fall together.
    scripts = np.array([script(word) for word in spellings])
    for name in np.unique(scripts):
        vectors[scripts == name] -= vectors[scripts == name].mean(axis=0)
    reduced = normalize(PCA(_DIMENSIONS, random_state=0).fit_transform(vectors))
    clusters = MiniBatchKMeans(_CLUSTERS, batch_size=4096, n_init=1, random_state=0).fit_predict(
        reduced
    )
    traits = _english_words() | {
        word: (*_usage(found), cluster)
        for (word, found), cluster in zip(spellings.items(), clusters, strict=True)
    }
    return {
        "word_keys": np.array([key_of(word) for word in traits], dtype=np.uint32),
        "word_traits": np.array(list(traits.values()), dtype=np.uint16),
    }


def _english_words() -> dict[str, tuple[int, int, int]]:
    """The encoder lacks words as common as "wheat", which TextBlob's word list supplies."""
    listed = {word: tag for word, tag in english_tags().items() if word.isalpha()}
    proper = {w.lower(): (3, 0, _CLUSTERS) for w, tag in listed.items() if tag.startswith("NNP")}
    return proper | {word: (0, 0, _CLUSTERS + 1) for word in listed if word.islower()}


def _usage(spellings: list[tuple[float, bool, int]]) -> tuple[int, int]:
    """Small grades for how much a word prefers a capital, and for how rare it is."""
    lower, capital = (
        max((weight for weight, upper, _ in spellings if upper is wanted), default=_ABSENT)
        for wanted in (False, True)
    )
    casing = np.digitize(capital - lower, [-1.5, 0, 1.5])
    return int(casing), int(np.digitize(max(lower, capital), [-13, -11.5, -10]))
