"""A sample of the hashes of a page's runs of words, by which its copies are found."""

import struct
import zlib

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from verification.engine.text.words import words

RUN = 4  # words in a row
_WINDOW = 8  # runs in a row, of which one is kept
_PLACES = np.uint32(2654435761) ** np.arange(RUN, dtype=np.uint32)  # so that word order matters


def sketch_of(text: str) -> bytes:
    """The lowest hash in every window, so texts with 11 words in a row in common share one.

    This is winnowing (Schleimer, Wilkerson and Aiken, 2003).
    """
    of_words = np.fromiter(map(zlib.crc32, map(str.encode, words(text) or [""])), np.uint32)
    of_runs = np.correlate(of_words, _PLACES[: len(of_words)])
    windows = sliding_window_view(of_runs, min(_WINDOW, len(of_runs)))
    return np.unique(windows.min(axis=1)).astype("<u4").tobytes()


def hashes_in(sketch: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(sketch) // 4}I", sketch)
