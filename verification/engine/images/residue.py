"""Know an erased picture again, without keeping it.

Each tile of its small grey copy, less the tile's own brightness, is summed a few times with signs
that a secret key chooses. The sums of a copy are nearly the same in every tile. They hold a
sixteenth of the tiles' variation. Drawn back with the key, that shows only which parts were busy.
"""

import hashlib
from collections.abc import Iterable

import numpy as np

from verification.engine.images.likeness import DETAIL_SIDE, LEAST_CONTRAST

_SIDE = 8  # cells of a tile, each way
_ACROSS = DETAIL_SIDE // _SIDE
_TILES, _CELLS, _SUMS = _ACROSS**2, _SIDE**2, 4
_MOST_APART = 0.02  # in any tile, as a part of the picture's contrast
_STORED = "<f2"


def residue_of(detail: str, key: bytes) -> bytes:
    grey = np.frombuffer(bytes.fromhex(detail), np.uint8).astype(float)
    tiles = grey.reshape(_ACROSS, _SIDE, _ACROSS, _SIDE).swapaxes(1, 2).reshape(_TILES, _CELLS)
    chance = np.frombuffer(hashlib.shake_256(key).digest(_TILES * _SUMS * _CELLS), np.int8)
    signs = np.where(chance < 0, -1, 1).reshape(_TILES, _SUMS, _CELLS)
    sums = np.einsum("tsc,tc->ts", signs, tiles - tiles.mean(axis=1, keepdims=True))
    return bytes((sums / _SIDE / max(np.ptp(grey), LEAST_CONTRAST)).astype(_STORED))


def is_among(residue: bytes, others: Iterable[bytes]) -> bool:
    own = np.frombuffer(residue, _STORED).astype(float).reshape(_TILES, _SUMS)
    apart = np.frombuffer(b"".join(others), _STORED).reshape(-1, _TILES, _SUMS) - own
    return bool((np.square(apart).mean(axis=2).max(axis=1) <= _MOST_APART**2).any())
