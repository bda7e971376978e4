"""Whether two images are one picture, however it was resized or compressed.

A perceptual hash finds the candidates. It sees little more than a screenshot's layout, so a small
grey copy of each must then agree in every place.
"""

import numpy as np

from verification.engine.images.posts import posts_in
from verification.engine.text.normalise import normalise

HASH_SIDE = 16  # a hash has this many bits, squared
DETAIL_SIDE = 96
_DIGITS = HASH_SIDE**2 // 4
_FARTHEST = 40  # bits
_PATCH = 2  # cells of the grey copy, each way
_MOST_APART = 0.07  # in any patch, as a part of the picture's contrast
_RUN = 4  # letters
_FEWEST_RUNS = 15  # a shorter text may be a stray reading of a photo
_SHARED = 0.4  # of a post's runs; a poor reading of the same post keeps more
LEAST_CONTRAST = 60  # grey levels; in a flatter picture, noise must not count for more


def nearest(wanted: str, hashes: str, limit: int) -> list[str]:
    """Those near `wanted`, nearest first. `hashes` holds all the desk's, one after another."""
    table = np.frombuffer(bytes.fromhex(hashes), np.uint64).reshape(-1, _DIGITS // 16)
    apart = np.bitwise_count(table ^ np.frombuffer(bytes.fromhex(wanted), np.uint64)).sum(axis=1)
    near = np.flatnonzero(apart <= _FARTHEST)
    best = near[np.argsort(apart[near], kind="stable")[:limit]].tolist()
    return list(dict.fromkeys(hashes[at * _DIGITS : (at + 1) * _DIGITS] for at in best))


def are_one(detail: str, other: str) -> bool:
    first, second = (np.frombuffer(bytes.fromhex(grey), np.uint8) for grey in (detail, other))
    apart = first.astype(float) - second
    side = DETAIL_SIDE // _PATCH
    patches = np.abs(apart - np.median(apart)).reshape(side, _PATCH, side, _PATCH).mean(axis=(1, 3))
    contrast = max(int(np.ptp(first)), int(np.ptp(second)), LEAST_CONTRAST)
    return bool(patches.max() <= _MOST_APART * contrast)


def say_different_things(text: str, other: str) -> bool:
    """Small writing on a large screen is a blur in the grey copy, so its words are asked too."""
    for one, whole in ((text, other), (other, text)):
        post = _runs(max(posts_in(one), key=len))
        if len(post) < _FEWEST_RUNS or len(post & _runs(whole)) >= _SHARED * len(post):
            return False
    return True


def _runs(text: str) -> set[str]:
    letters = "".join(filter(str.isalpha, normalise(text)))
    return {letters[at : at + _RUN] for at in range(len(letters) - _RUN + 1)}
