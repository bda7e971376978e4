"""Passages as HTML, with their names marked. Line breaks stay, since a table's rows are lines."""

from collections.abc import Sequence

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from verification.checks.display.labels import TONES
from verification.checks.display.page_lists import with_names
from verification.checks.display.results import PageResult, QuotedOrigin
from verification.engine.evidence.findings import Passage

CONTEXT = 140  # characters on each side of a passage


def quoted(quote: QuotedOrigin) -> SafeString:
    """An ellipsis stands only where words are left out."""
    parts: list[tuple[str, SafeString]] = []
    for gap, passage in _with_gaps(quote.passages, _text_of(quote.page)):
        if not parts:
            gap = ""
        elif gap.strip():
            gap = " …\n" if "\n" in gap else " … "
        parts.append((gap, with_names(passage)))
    return format_html_join("", "{}{}", parts)


def in_context(passages: Sequence[Passage], page: PageResult) -> SafeString:
    """Each passage is marked, and no word of the page is shown twice."""
    text = _text_of(page)
    parts: list[tuple[str, str, SafeString]] = []
    for gap, passage in _with_gaps(passages, text):
        if not parts and len(gap) > CONTEXT:
            gap = f"… {_ending(gap, CONTEXT)}"
        elif len(gap) > CONTEXT:
            gap = f"{_opening(gap, CONTEXT // 2)} … {_ending(gap, CONTEXT // 2)}"
        parts.append((gap, TONES.get(passage.stance, ""), with_names(passage)))
    after = text[max(passage.end for passage in passages) :]
    return format_html(
        '{}<span class="muted">{}</span>',
        format_html_join("", '<span class="muted">{}</span><mark class="{}">{}</mark>', parts),
        f"{_opening(after, CONTEXT)} …" if len(after) > CONTEXT else after,
    )


def _text_of(page: PageResult) -> str:
    return page.article.text if page.article else ""


def _with_gaps(passages: Sequence[Passage], text: str) -> list[tuple[str, Passage]]:
    """In the page's order, each with the text since the one before it."""
    pairs, done = [], 0
    for passage in sorted(passages, key=lambda passage: (passage.start, -passage.end)):
        if passage.end > done:
            pairs.append((text[done : passage.start] if passage.start >= done else " ", passage))
            done = passage.end
    return pairs


def _opening(text: str, length: int) -> str:
    return text[:length].rpartition(" ")[0]


def _ending(text: str, length: int) -> str:
    return text[-length:].partition(" ")[2]
