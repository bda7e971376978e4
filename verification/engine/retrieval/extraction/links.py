"""The links of an article, with the places of their words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from urllib.parse import urljoin

from verification.engine.retrieval.extraction.layout import Anchor, Line
from verification.engine.retrieval.results import Link
from verification.engine.retrieval.urls import is_web_url

_MOST_LINKS = 200
_LONGEST_URL = 2000


def links_of(lines: Sequence[Line], text: str, base: str) -> tuple[Link, ...]:
    """`text` holds those of the lines that were kept, in order."""
    written = [link for line in lines for link in line.links if not link[0].startswith("#")]
    spans = defaultdict(list)
    for link, span in _places(lines, text):
        spans[link].append(span)
    return tuple(
        Link(url, " ".join(rel.lower().split())[:100], tuple(spans[href, rel]))
        for href, rel in list(dict.fromkeys(written))[:_MOST_LINKS]
        if (url := absolute(base, href))
    )


def _places(lines: Sequence[Line], text: str) -> Iterator[tuple[Anchor, tuple[int, int]]]:
    at = 0
    for line in [line for line in lines if line.anchors][:_MOST_LINKS]:
        if (start := text.find(line.text, at)) < 0:
            continue
        at = start
        for index, piece in enumerate(line.pieces):
            if words := " ".join(piece.split()):
                at = text.find(words, at) + len(words)
                if link := line.anchors.get(index):
                    yield link, (at - len(words), at)


def absolute(base: str, reference: str) -> str | None:
    with suppress(ValueError):
        if reference.strip() and len(reference) <= _LONGEST_URL:
            url = urljoin(base, reference.strip())
            if is_web_url(url):
                return url
    return None
