"""Find the story among a page's boxes.

Each line is worth its unlinked prose, and a box the sum of what it holds. Furniture passes nothing
up. What lies within it is discounted and not dropped, because sites also give such names to the
boxes around their stories.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate, pairwise

from verification.engine.retrieval.extraction.furniture import APART, Role, role_of_heading
from verification.engine.retrieval.extraction.layout import HEADINGS, Box, Layout, Line
from verification.engine.text.words import words

HEADLINE_WORDS = 5  # a section's name has fewer
_FURNITURE_TRUST = 0.2
_SHORT = 30  # characters that any line may have without being prose
_LONGEST_TEASER = 500
_THIN = 200  # a story worth less may be a scrap, with the real one overlooked
_SUMMARY_MATCH = 40
_NARROW = 0.7  # a box that holds this share of its parent's worth is the better answer
_STORY_BONUS = 1.5
_FAR = 1500  # characters of prose between the headline and a box that halve its worth
_PARAGRAPHS = HEADINGS | {"p", "ul", "ol", "blockquote", "pre", "dl"}


@dataclass(frozen=True)
class Story:
    """Indexes are into the layout's lines."""

    lines: list[int]
    headline: int | None
    teasers: int  # how many other pages this one advertises


def find_story(layout: Layout, title: str, summary: str) -> Story:
    """`summary` is the page's description of itself, if it calls itself an article."""
    headline = _headline(layout.lines, title)
    _settle_roles(layout, headline)
    worth = _worth(layout)
    best = _best_box(layout, worth, headline)
    if worth[best] < _THIN and _clear_around_summary(layout.lines, summary):
        worth = _worth(layout)
        best = _best_box(layout, worth, headline)
    parts = _with_other_parts(layout.lines, best, worth)
    kept = [at for part in parts for at in _own_lines(part)]
    if kept and headline is not None:
        kept = _standfirst(layout.lines, headline, kept[0]) + kept
    # Under a real headline, a list of linked sentences is a round-up, and is the story.
    round_up = headline is not None and len(layout.lines[headline].text.split()) >= HEADLINE_WORDS
    kept, listed = _without_listings(layout.lines, kept, round_up)
    teasers = listed + sum(box.role is Role.TEASER for box in layout.boxes)
    return Story(_prose(layout.lines, kept, headline), headline, teasers)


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
            if score > best_score and not line.box.is_within(Role.COMMENTS):
                best, best_score = at, score
    return best


def _settle_roles(layout: Layout, headline: int | None) -> None:
    """Correct what the markup says by what each box holds."""
    lines = layout.lines
    own_title = lines[headline].text if headline is not None else None
    size = [0, *accumulate(len(line.text) for line in lines)]
    for box in layout.boxes[:-1]:
        count, characters = box.end - box.start, size[box.end] - size[box.start]
        if headline is not None and box.start <= headline < box.end:
            wraps_story = characters > min(_LONGEST_TEASER, size[-1] / 2)
            if box.role in APART and wraps_story:
                box.role = Role.PLAIN
        elif box.role not in APART and count > 1:
            first = lines[box.start]
            role = role_of_heading(first.text)
            announced = first.is_heading or not first.linked
            if role in APART and announced and characters < size[-1] / 2 + _LONGEST_TEASER:
                box.role = role
            elif count <= 6 and characters < _LONGEST_TEASER and box.tag not in _PARAGRAPHS:
                own = lines[box.start : box.end]
                if _is_teaser(own) and all(line.text != own_title for line in own):
                    box.role = Role.TEASER
    for box in layout.boxes:
        if headline is not None and box.role is Role.STORY and box.tag != "article":
            _clear_wrappers(box, headline)


def _clear_wrappers(story: Box, headline: int) -> None:
    """No box is furniture that holds the marked body of the story, just under its headline."""
    box = story.parent
    while box and headline < box.start <= story.start <= headline + 8 and box.tag != "aside":
        if box.role is Role.FURNITURE and story.end - story.start > 2:
            box.role = Role.PLAIN
        box = box.parent


def _clear_around_summary(lines: list[Line], summary: str) -> bool:
    """An answer in a tab, or a post in an overlay, is the story if the page says that it is."""
    opening = summary.lstrip('“"')[:_SUMMARY_MATCH]
    if len(opening) < _SUMMARY_MATCH:
        return False
    for line in lines:
        quoted = line.text.startswith(opening) and not line.is_link
        if quoted and not line.box.is_within(Role.HIDDEN, Role.COMMENTS, Role.TEASER):
            box: Box | None = line.box
            while box:
                box.role = Role.PLAIN if box.role in APART else box.role
                box = box.parent
            return True
    return False


def _is_teaser(lines: list[Line]) -> bool:
    if any(line.is_link and (len(line.text) > 20 or line.is_heading) for line in lines[:-1][:2]):
        return lines[0].is_link or len(lines[0].text) < 2 * _SHORT
    return lines[0].is_heading and lines[-1].is_link and len(lines) > 2  # it ends in "Read on"


def _value(line: Line) -> float:
    plain = 0 if line.is_link else len(line.text) - line.linked
    return max(plain - _SHORT, plain / 8)


def _worth(layout: Layout) -> dict[Box, float]:
    worth: dict[Box, float] = defaultdict(float)
    for line in layout.lines:
        worth[line.box] += _value(line)
    for box in layout.boxes:
        if box.parent and box.role not in APART:
            worth[box.parent] += worth[box]
    return worth


def _best_box(layout: Layout, worth: dict[Box, float], headline: int | None) -> Box:
    """Start from the worthiest region, and narrow while one box holds nearly all of it."""
    page = layout.boxes[-1]
    prose = [0, *accumulate(map(_value, layout.lines))]
    trust = {page: 1.0}
    for box in reversed(layout.boxes[:-1]):
        own = _FURNITURE_TRUST if box.role is Role.FURNITURE else box.role not in APART
        trust[box] = trust[box.parent or page] * own

    def score(box: Box) -> float:
        if headline is None or box.start <= headline < box.end:
            return worth[box] * trust[box]
        if box.end <= headline:
            return worth[box] * trust[box] * 0.3
        return worth[box] * trust[box] / (1 + (prose[box.start] - prose[headline]) / _FAR)

    # Furniture may be a misnamed story only if it has prose, and no other follows the headline.
    plain = [0, *accumulate(_value(line) * (trust[line.box] == 1) for line in layout.lines)]
    misnamed = [
        box
        for box in layout.boxes
        if box.role is Role.FURNITURE
        and box.tag not in ("footer", "aside")
        and worth[box] > 150
        and (headline is None or plain[box.start] - plain[headline + 1] < 75)
        and role_of_heading(layout.lines[box.start].text) is Role.PLAIN
    ]
    box = max([page, *misnamed], key=score)
    while inner := [child for child in box.children if child.role not in APART]:
        loose = (worth[box] - sum(worth[child] for child in inner)) * trust[box]
        child = max(inner, key=score)
        bonus = _STORY_BONUS if child.role is Role.STORY else 1
        if child.tag in _PARAGRAPHS or (
            score(child) * bonus <= _NARROW * (sum(map(score, inner)) + loose)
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
            if other is box or other.tag == "article" or worth[other] < _SHORT / 2:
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


def _is_all_prose(lines: list[Line], box: Box) -> bool:
    own = lines[box.start : box.end]
    return all(line.box.tag == "p" and line.text[-1] in '.۔”»"' and not line.linked for line in own)


def _continues(best: Box, around: Box, other: Box) -> bool:
    if _is_twin(around, other) or other.role is Role.STORY:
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


def _standfirst(lines: list[Line], headline: int, start: int) -> list[int]:
    """The summary under the headline, which on a fact-check often holds the finding."""
    for at in range(headline + 1, min(start, headline + 4)):
        line = lines[at]
        opening = " ".join(line.text for line in lines[start : start + 3])
        fresh = len(line.text) > 80 and not line.linked and line.text[:50] not in opening
        if fresh and line.box.tag != "li" and not line.box.is_within(*APART):
            return [at]
    return []


def _without_listings(lines: list[Line], kept: list[int], round_up: bool) -> tuple[list[int], int]:
    """Drop and count the linked headlines, with summaries, that have no box of their own."""
    heads = [i for i, at in enumerate(kept) if _is_linked_headline(lines[at], round_up)]
    entries = [
        kept[start:end]
        for start, end in pairwise([*heads, len(kept)])
        if sum(len(lines[at].text) for at in kept[start:end]) < _LONGEST_TEASER
    ]
    if len(entries) < max(3, 0.8 * len(heads)):
        return kept, 0
    dropped = {at for entry in entries for at in entry}
    return [at for at in kept if at not in dropped], len(entries)


def _is_linked_headline(line: Line, round_up: bool) -> bool:
    listed = line.box.tag == "li" and line.opens_with_link and line.linked > _SHORT
    return line.is_heading if line.is_link else listed and not round_up


def _prose(lines: list[Line], kept: list[int], headline: int | None) -> list[int]:
    """Without links, repeats, and what follows a heading such as "Comments" or "Latest news"."""
    prose: list[int] = []
    seen = {lines[headline].text} if headline is not None else set()
    listing, value = False, 0.0
    for at in kept:
        line = lines[at]
        role = role_of_heading(line.text)
        if role is Role.COMMENTS and line.is_heading and value > 100:
            break
        listing = role in APART or (listing and (line.box.tag == "li" or line.is_link))
        if not listing and not line.is_link and line.text not in seen:
            prose.append(at)
            value += _value(line)
            if len(line.text) > 2 * _SHORT:
                seen.add(line.text)
    while prose and lines[prose[-1]].is_heading and len(lines[prose[-1]].text) < 2 * _SHORT:
        prose.pop()
    return prose
