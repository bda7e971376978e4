"""The paper's methods of telling whether two texts have one author."""

import zlib
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from verification.engine.flags.authorship.lineup import CLOSEST, Lineup
from verification.engine.flags.authorship.profiles import Profile
from verification.engine.flags.hashing import Bag, bag, characters
from verification.engine.learning.heads import Array

_TRIALS = 60
_PROFILE = 500  # n-grams
_CHUNK = 80  # words
_MOST_CHUNKS = 20
_UNMASKING_WORDS = 120
_ROUNDS = 6
_REMOVED = 5  # a round, at each end of the weights


def impostor_trials(lineup: Lineup) -> Array:
    """The share of random halves of the features on which no impostor comes between them."""
    own = lineup.own["four_letters"]
    rivals = lineup.views["four_letters"].vectors[lineup.cohort("four_letters", CLOSEST)[0]]
    author = own[:-1].mean(axis=0)
    author /= np.linalg.norm(author) + 1e-9
    halves = np.random.default_rng(0).random((own.shape[1], _TRIALS), np.float32) < 0.5
    direct = np.maximum((author * own[-1]) @ halves, 0)
    by_author, by_questioned = (np.maximum((rivals * v) @ halves, 0) for v in (author, own[-1]))
    return np.array([(direct**2 > (by_author * by_questioned).max(axis=0)).mean()])


def common_ngrams(known: Sequence[Profile], questioned: Profile) -> Array:
    """The distance between profiles of the commonest 4-grams (Jankowska et al.): from the
    questioned text to the known ones, and among those."""
    texts = _equal_parts(known, questioned)
    *own, asked = (_commonest(bag(characters(text), [4])) for text in texts)
    to_known = np.mean([_distance(asked, other) for other in own])
    among = np.mean([_distance(own[at - 1], own[at]) for at in range(len(own))])
    return np.array([to_known - 0.5, to_known - among]) * 10


def compression(known: Sequence[Profile], questioned: Profile) -> Array:
    """The same two distances, by how much one text helps to compress another."""
    *own, asked = (text.encode(errors="replace") for text in _equal_parts(known, questioned))

    def distance(first: bytes, second: bytes) -> float:
        alone = sorted(len(zlib.compress(text)) for text in (first, second))
        return (len(zlib.compress(first + second)) - alone[0]) / alone[1]

    to_known = np.mean([distance(other, asked) for other in own])
    among = np.mean([distance(own[at - 1], own[at]) for at in range(len(own))])
    return np.array([to_known - 0.9, to_known - among]) * 30


def unmasking(known: Sequence[Profile], questioned: Profile) -> Array:
    """How well chunks of the two sides are told apart as the most telling words are taken away.

    One writer's texts differ in a few words only, so for them the curve falls sooner.
    """
    from sklearn.linear_model import ridge_regression

    sides = [_chunks(" ".join(text.text for text in side)) for side in (known, [questioned])]
    count = min(map(len, sides))
    if count < 2:
        return np.zeros(_ROUNDS)
    chunks = [side[len(side) * at // count] for side in sides for at in range(count)]
    words = [word for word, _ in sum(chunks, Counter[str]()).most_common(_UNMASKING_WORDS)]
    rows = np.sqrt([[chunk[word] for word in words] for chunk in chunks])
    rows -= rows.mean(axis=0)
    truth = np.repeat([1.0, -1.0], count)
    folds = np.tile(np.arange(count) % 2, 2)
    curve = []
    for _ in range(_ROUNDS):
        weights = [ridge_regression(rows[folds != f], truth[folds != f], 1.0) for f in (0, 1)]
        right = [rows[folds == f] @ weights[f] * truth[folds == f] > 0 for f in (0, 1)]
        curve.append(np.concatenate(right).mean())
        order = np.argsort(weights[0] + weights[1])
        rows[:, [*order[:_REMOVED], *order[-_REMOVED:]]] = 0
    return np.array([4 * (accuracy - 0.5) for accuracy in curve])


# Those that need no other writers' texts.
METHODS: dict[str, Callable[[Sequence[Profile], Profile], Array]] = {
    "common_ngrams": common_ngrams,
    "compression": compression,
    "unmasking": unmasking,
}
SUMMARIES = {
    "impostors": "Impostors, on random halves of the features",
    "common_ngrams": "Profiles of common n-grams",
    "compression": "Compression distance",
    "unmasking": "Unmasking",
}


def _equal_parts(known: Sequence[Profile], questioned: Profile) -> list[str]:
    """Cut to one length, which both distances depend on. A lone known text counts as two."""
    texts = [profile.text for profile in known]
    if len(texts) == 1:
        half = len(texts[0]) // 2
        texts = [texts[0][:half], texts[0][half:]]
    texts.append(questioned.text)
    shortest = min(map(len, texts))
    return [text[:shortest] for text in texts]


def _commonest(found: Bag) -> Bag:
    best = np.argsort(-found.counts, kind="stable")[:_PROFILE]
    return Bag(found.ids[best], found.counts[best])


def _distance(first: Bag, second: Bag) -> float:
    shared, mine, theirs = np.intersect1d(first.ids, second.ids, True, return_indices=True)
    one, other = first.counts[mine], second.counts[theirs]
    either = len(first.ids) + len(second.ids) - len(shared)
    apart = (((one - other) / (one + other)) ** 2).sum() + either - len(shared)
    return float(apart / max(1, either))


def _chunks(text: str) -> list[Counter[str]]:
    words = text.lower().split()
    starts = range(0, len(words) - _CHUNK + 1, _CHUNK)
    return [Counter(words[at : at + _CHUNK]) for at in starts[:: 1 + len(starts) // _MOST_CHUNKS]]
