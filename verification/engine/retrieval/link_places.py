"""Where an article's links stand once its text has been joined to another, or cut."""

from collections.abc import Iterator
from dataclasses import replace

from verification.engine.retrieval.results import Article, Link


def links_within(page: Article, other: str) -> Iterator[Link]:
    """A page's links, with their places in another text that has some or all of its lines."""
    lines = f"\n{other}\n"
    for link in page.links:
        spans = []
        for start, end in link.spans:
            opening = page.text.rfind("\n", 0, start) + 1
            closing = page.text.find("\n", end)
            line = page.text[opening : closing if closing >= 0 else None]
            if (at := lines.find(f"\n{line}\n")) >= 0:
                spans.append((at + start - opening, at + end - opening))
        yield replace(link, spans=tuple(spans))
