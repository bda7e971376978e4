"""Hashes by which a page is known again: to find its copies, and to keep an erased one out."""

import re
import zlib
from collections.abc import Iterable
from heapq import nsmallest

from django.utils.crypto import salted_hmac

from verification.engine.retrieval.urls import page_key
from verification.engine.text.word_runs import word_runs

RUN = 4  # words in a row
_HASHES = 12
_OPENING = 3_000  # characters; copies are trimmed from the end


def sketch_of(text: str) -> str:
    """The lowest hashes of the text's runs of words. Texts that are much alike share some."""
    words = re.findall(r"\w+", text[:_OPENING].casefold())
    runs = word_runs(words, RUN) if len(words) >= RUN else [tuple(words)]
    hashes = {zlib.crc32(" ".join(run).encode(errors="replace")) for run in runs}
    return " ".join(f"{number:08x}" for number in nsmallest(_HASHES, hashes))


def erasure_marks(urls: Iterable[str | None], texts: Iterable[str]) -> set[str]:
    """Keyed, so that the database alone confirms no guess at what was erased."""
    known_by = [
        *(f"address {page_key(url)}" for url in urls if url),
        *(f"words {' '.join(text.casefold().split())}" for text in texts),
    ]
    return {
        salted_hmac("erased", name.encode(errors="replace"), algorithm="sha256").hexdigest()
        for name in known_by
    }
