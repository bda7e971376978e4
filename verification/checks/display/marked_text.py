"""A draft as HTML, with its statements or its claims highlighted.

Each paragraph holds exactly the characters of its line, so that a script can tell the offsets of
any words that are selected. Times and marks are drawn by the stylesheet.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from django.forms.utils import flatatt
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from verification.engine.drafts.draft import Draft
from verification.engine.drafts.outline import Span


@dataclass(frozen=True, eq=False)
class Highlight:
    span: Span
    tag: str
    attributes: Mapping[str, str] = field(default_factory=dict)


def clock(seconds: int | None) -> str:
    if seconds is None:
        return ""
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def marked_text(draft: Draft, highlights: Sequence[Highlight]) -> SafeString:
    text = draft.article.text
    lines = [line.span() for line in re.finditer(".+", text)]
    outer, inner = _by_line(highlights, lines), _by_line(list(_notes(draft)), lines)
    paragraphs = []
    for at, span in enumerate(lines):
        attributes = {"data-start": str(span[0])}
        if draft.article.times:
            attributes["data-time"] = clock(draft.second_at(span[0]))
        if draft.words(span) == draft.article.title and not draft.outline.turn_at(span[0]):
            attributes["class"] = "title"
        paragraphs.append((flatatt(attributes), _marked(text, span, outer[at], inner[at])))
    return format_html_join("\n", "<p{}>{}</p>", paragraphs)


def _notes(draft: Draft) -> Iterator[Highlight]:
    for turn in draft.outline.turns:
        yield Highlight((turn.start, turn.spoken_from), "span", {"class": "speaker"})
    for link in draft.article.links:
        for span in link.spans:
            yield Highlight(span, "span", {"class": "linked", "title": link.url})
    for clash in draft.outline.clashes:
        for span in [clash.second] if clash.in_title else [clash.first, clash.second]:
            yield Highlight(span, "span", {"class": "clash", "data-clash": str(span[0])})


def _by_line(highlights: Sequence[Highlight], lines: Sequence[Span]) -> list[list[Highlight]]:
    found: list[list[Highlight]] = [[] for _ in lines]
    for one in highlights:
        first = bisect_left(lines, one.span[0], key=lambda line: line[1])
        for at in range(first, bisect_left(lines, one.span[1], key=lambda line: line[0])):
            found[at].append(one)
    return found


def _marked(
    text: str, span: Span, highlights: Sequence[Highlight], notes: Sequence[Highlight] = ()
) -> SafeString:
    """Where highlights overlap, the shortest shows."""
    edges = {edge for one in highlights for edge in one.span if span[0] < edge < span[1]}

    def shown(piece: Span) -> Highlight | None:
        over = (one for one in highlights if one.span[0] <= piece[0] < one.span[1])
        return min(over, key=lambda one: one.span[1] - one.span[0], default=None)

    parts = []
    for one, group in groupby(pairwise(sorted({*span, *edges})), key=shown):
        pieces = list(group)
        start, end = pieces[0][0], pieces[-1][1]
        words = _marked(text, (start, end), notes) if notes else escape(text[start:end])
        if one:
            # Of a highlight that is cut in pieces, only the first has its id.
            own = {k: v for k, v in one.attributes.items() if k != "id" or start == one.span[0]}
            words = format_html("<{0}{1}>{2}</{0}>", one.tag, flatatt(own), words)
        parts.append([words])
    return format_html_join("", "{}", parts)
