"""An encoder's vector for each token, read from disk as it is needed."""

import mmap
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_KEPT_BYTES = 2_000_000  # of the latest tokens' rows, since each read from disk is a page fault


class TokenTable:
    def __init__(self, folder: Path) -> None:
        self._scales = np.load(folder / "scales.npy")
        stored = np.load(folder / "tokens.npy", mmap_mode="r")
        self._start, self._width = stored.offset, stored.shape[1]
        with (folder / "tokens.npy").open("rb") as file:
            self._mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._row = lru_cache(_KEPT_BYTES // self._width)(self._read)

    def __getitem__(self, ids: list[int]) -> NDArray[np.float32]:
        rows = np.frombuffer(b"".join(map(self._row, ids)), np.int8).reshape(-1, self._width)
        # Or the six tables, 830 MB in all, would in time be held whole by the process.
        self._mapped.madvise(mmap.MADV_DONTNEED)
        return np.asarray(rows * self._scales[ids])

    def _read(self, token: int) -> bytes:
        start = self._start + token * self._width
        return self._mapped[start : start + self._width]
