"""An encoder's vector for each token, read from disk as it is needed."""

import mmap
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


class TokenTable:
    def __init__(self, folder: Path) -> None:
        self._scales = np.load(folder / "scales.npy")
        stored = np.load(folder / "tokens.npy", mmap_mode="r")
        with (folder / "tokens.npy").open("rb") as file:
            self._mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._rows = np.ndarray(stored.shape, stored.dtype, self._mapped, stored.offset)

    def __getitem__(self, ids: list[int]) -> NDArray[np.float32]:
        vectors = self._rows[ids] * self._scales[ids]
        # Or the six tables, 830 MB in all, would in time be held whole by the process.
        self._mapped.madvise(mmap.MADV_DONTNEED)
        return np.asarray(vectors)
