"""Find the story among a page's boxes.

Each line is worth its unlinked prose, and a box the sum of what it holds. Furniture passes nothing
up. What lies within it is discounted and not dropped, because sites also give such names to the
boxes around their stories.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate

from verification.engine.retrieval.extraction.bounds import within_bounds
from verification.engine.retrieval.extraction.furniture import APART, ElementRole, role_of_heading
from verification.engine.retrieval.extraction.layout import (
    HEADINGS,
    PARAGRAPHS,
    SHORT,
    Box,
    Layout,
    Line,
)
from verification.engine.retrieval.extraction.metadata import Metadata
from verification.engine.retrieval.extraction.roles import settle_roles
from verification.engine.retrieval.extraction.safeguards import (
    clear_declared,
    clear_longest_prose,
    further_parts,
    overlooked_opening,
    runs_under,
)
from verification.engine.retrieval.extraction.trimming import (
    only_prose,
    standfirst,
    without_listings,
)
from verification.engine.text.words import words

_FURNITURE_TRUST = 0.2
_NARROW = 0.7  # a box that holds this share of its parent's worth is the better answer
_STORY_BONUS = 1.5
_FAR = 1500  # characters of prose between the headline and a box that halve its worth


@dataclass(frozen=True)
class Story:
    """Indexes are into the layout's lines."""

    lines: list[int]
    headline: int | None
    teasers: int  # how many other pages this one advertises


def find_story(layout: Layout, meta: Metadata, url: str) -> Story:
    lines = layout.lines
    headline = _headline(lines, meta.title[:500])
    settle_roles(layout, headline, url)
    kept = _choose(layout, headline)
    runs = runs_under(layout, headline)
    if clear_declared(layout, meta, kept) or clear_longest_prose(lines, runs, headline, kept):
        kept = _choose(layout, headline)
    more = [at for part in further_parts(lines, runs, headline, kept) for at in _own_lines(part)]
    kept = within_bounds(lines, sorted({*kept, *more}), headline)
    if (start := overlooked_opening(lines, meta, headline, kept)) is not None:
        kept = within_bounds(lines, [at for at in _choose(layout, start) if at >= start], None)
    if kept and headline is not None:
        kept = standfirst(lines, headline, kept, meta.description) + kept
    kept, listed = without_listings(lines, kept, headline)
    teasers = listed + sum(box.role is ElementRole.TEASER for box in layout.boxes)
    return Story(only_prose(lines, kept, headline), headline, teasers)


def _choose(layout: Layout, headline: int | None) -> list[int]:
    worth = _worth(layout)
    best = _best_box(layout, worth, headline)
    return [at for part in _with_other_parts(layout.lines, best, worth) for at in _own_lines(part)]


def _headline(lines: list[Line], title: str) -> int | None:
    """The heading that best repeats the page's title."""
    titled = set(words(title))
    best, best_score = None, 0.4
    for at, line in enumerate(lines):
        tag, text = line.box.tag, line.text
        echoes = text[:12] in title and (tag in HEADINGS or text in title)
        if (tag == "h1" or echoes) and 8 < len(text) < 300:
            own = set(words(text))
            score = len(own & titled) / (len(own | titled) or 1) - 0.2 * line.is_link
            score += 0.45 if tag == "h1" else 0.2 if tag in HEADINGS else 0
            score -= 0.1 * line.box.is_within(ElementRole.HIDDEN)  # a copy for search engines
            # A wrapper may be named for the comments that it also holds.
            if score > best_score and (
                (tag == "h1" and echoes) or not line.box.is_within(ElementRole.COMMENTS)
            ):
                best, best_score = at, score
    return best


def _worth(layout: Layout) -> dict[Box, float]:
    worth: dict[Box, float] = defaultdict(float)
    for line in layout.lines:
        worth[line.box] += line.value
    for box in layout.boxes:
        if box.parent and box.role not in APART:
            worth[box.parent] += worth[box]
    return worth


def _best_box(layout: Layout, worth: dict[Box, float], headline: int | None) -> Box:
    """Start from the worthiest region, and narrow while one box holds nearly all of it."""
    page = layout.boxes[-1]
    prose = [0, *accumulate(line.value for line in layout.lines)]
    trust = {page: 1.0}
    for box in reversed(layout.boxes[:-1]):
        own = _FURNITURE_TRUST if box.role is ElementRole.FURNITURE else box.role not in APART
        trust[box] = trust[box.parent or page] * own

    def score(box: Box) -> float:
        if headline is None or box.start <= headline < box.end:
            return worth[box] * trust[box]
        if box.end <= headline:
            return worth[box] * trust[box] * 0.3
        return worth[box] * trust[box] / (1 + (prose[box.start] - prose[headline]) / _FAR)

    # Furniture may be a misnamed story only if it has prose, and no other follows the headline.
    plain = [0, *accumulate(line.value * (trust[line.box] == 1) for line in layout.lines)]
    misnamed = [
        box
        for box in layout.boxes
        if box.role is ElementRole.FURNITURE
        and box.tag not in ("footer", "aside")
        and worth[box] > 150
        and (headline is None or plain[box.start] - plain[headline + 1] < 75)
        and role_of_heading(layout.lines[box.start].text) is ElementRole.PLAIN
    ]
    box = max([page, *misnamed], key=score)
    while inner := [child for child in box.children if child.role not in APART]:
        loose = (worth[box] - sum(worth[child] for child in inner)) * trust[box]
        child = max(inner, key=score)
        bonus = _STORY_BONUS if child.role is ElementRole.STORY else 1
        if (
            child.tag in PARAGRAPHS
            or _is_table(layout.lines, child)
            or (score(child) * bonus <= _NARROW * (sum(map(score, inner)) + loose))
        ):
            break
        box = child
    return box


def _with_other_parts(lines: list[Line], best: Box, worth: dict[Box, float]) -> list[Box]:
    """A story that an advert splits goes on in a box like the first, or in loose paragraphs."""
    parts, box = [best], best
    while box.parent and worth[box] < 1.2 * worth[best]:
        others = [other for other in box.parent.children if other.role not in APART]
        following = next((other for other in others if other.start >= best.end), None)
        for other in others:
            if box is best and other is not box and _is_table(lines, other):
                parts.append(other)
                continue
            if other is box or other.tag == "article" or worth[other] < SHORT / 2:
                continue
            runs_on = other is following and box is best and _is_all_prose(lines, other)
            if runs_on or (box.tag != "article" and _continues(best, box, other)):
                parts.append(other)
            else:
                parts += (inner for inner in other.children if _is_twin(best, inner))
        if box.tag == "article":
            break
        box = box.parent
    return sorted(parts, key=lambda part: part.start)


def _is_table(lines: list[Line], box: Box) -> bool:
    """A table, or a box with little else in it. However long, it goes with the prose beside it."""
    own = lines[box.start : box.end]
    if any(prose >= 2 * SHORT for prose in accumulate(ln.value for ln in own if not ln.is_row)):
        return False
    return sum(line.is_row and not line.is_link for line in own) > 1


def _is_all_prose(lines: list[Line], box: Box) -> bool:
    own = lines[box.start : box.end]
    return all(line.box.tag == "p" and line.text[-1] in '.۔”»"' and not line.linked for line in own)


def _continues(best: Box, around: Box, other: Box) -> bool:
    if _is_twin(around, other) or other.role is ElementRole.STORY:
        return True
    inside_article = around.parent is not None and around.parent.tag == "article"
    paragraphs = other.tag == "p" or (inside_article and any(c.tag == "p" for c in other.children))
    return around is best and (paragraphs or (other.tag, other.classes) == (best.tag, ""))


def _is_twin(one: Box, other: Box) -> bool:
    alike = (one.tag, one.classes) == (other.tag, other.classes)
    return alike and bool(one.classes) and other.role not in APART


def _own_lines(part: Box) -> list[int]:
    dropped: set[int] = set()
    below = list(part.children)
    while below:
        box = below.pop()
        if box.role in APART:
            dropped.update(range(box.start, box.end))
        else:
            below += box.children
    return [at for at in range(part.start, part.end) if at not in dropped]
