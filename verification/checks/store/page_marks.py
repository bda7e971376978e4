"""A sample of the hashes of a page's runs of words, by which its copies are found."""

import struct
import zlib
from itertools import islice

from verification.engine.text.word_runs import word_runs
from verification.engine.text.words import words

RUN = 4  # words in a row
_WINDOW = 8  # runs in a row, of which one is kept


def sketch_of(text: str) -> bytes:
    """The lowest hash in every window, so texts with 11 words in a row in common share one.

    This is winnowing (Schleimer, Wilkerson and Aiken, 2003).
    """
    found = words(text)
    runs = word_runs(found, RUN) if len(found) >= RUN else [tuple(found)]
    hashes = [zlib.crc32(" ".join(run).encode()) for run in runs]
    windows = zip(*(islice(hashes, start, None) for start in range(_WINDOW)), strict=False)
    kept = sorted({min(hashes), *map(min, windows)})
    return struct.pack(f"<{len(kept)}I", *kept)


def hashes_in(sketch: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(sketch) // 4}I", sketch)
