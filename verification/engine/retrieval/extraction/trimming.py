"""From the lines of the story's boxes to the story: its standfirst in, and the site's words out."""

import re
from itertools import pairwise

from verification.engine.retrieval.extraction.furniture import (
    APART,
    ElementRole,
    phrases,
    role_of_heading,
)
from verification.engine.retrieval.extraction.layout import SHORT, Line
from verification.engine.retrieval.extraction.notices import notice_in, pattern
from verification.engine.retrieval.extraction.roles import LONGEST_TEASER
from verification.engine.retrieval.extraction.safeguards import is_named_standfirst, letters
from verification.engine.text.normalise import normalise
from verification.engine.text.words import words

HEADLINE_WORDS = 5  # a section's name has fewer
_STANDFIRST_WITHIN = 30  # lines of the headline
_NOT_STANDFIRST = re.compile("caption|credit|author|byline|bio|media|image|photo|video", re.I)
_PLEAS_WITHIN = 100  # lines of either end: searching all of a book would take most of its time
_LONGEST_PLEA = 250
_PLEA = pattern("page", "plea")
_ADVERTS = phrases("advert")


def standfirst(lines: list[Line], headline: int, kept: list[int], description: str) -> list[int]:
    """The summary under the headline, which on a fact-check often holds the finding."""
    start = next((at for at in kept if at > headline), kept[0])
    opening = letters(" ".join(lines[at].text for at in kept[:4]))
    described = letters(description)[:40]
    found = []
    for at in range(headline + 1, min(start, headline + _STANDFIRST_WITHIN)):
        line = lines[at]
        around = [box for box in line.box.outwards() if box.start > headline]
        names = " ".join(f"{box.tag} {box.classes}" for box in around[:2])
        own = letters(line.text)
        if line.is_link or len(line.text) < SHORT or own[:60] in opening or "figure" in names:
            continue
        if line.box.is_within(
            ElementRole.HIDDEN, ElementRole.COMMENTS, ElementRole.NOTICE, ElementRole.TEASER
        ):
            continue
        declared = len(described) > 20 and own.startswith(described)
        named = (around and is_named_standfirst(line)) or (at == headline + 1 and line.is_heading)
        plain = all(box.role not in APART for box in around) and line.box.tag != "li"
        whole = line.is_sentence or line.is_heading or line.box.tag == "p"
        placed = len(line.text) > 80 and (whole or at == headline + 1)
        if declared or (plain and (named or placed) and not _NOT_STANDFIRST.search(names)):
            found.append(at)
            opening += own
    return found[:3]


def without_listings(
    lines: list[Line], kept: list[int], headline: int | None
) -> tuple[list[int], int]:
    """Drop and count the linked headlines, with summaries, that have no box of their own."""
    # Under a real headline, a list of linked sentences is a round-up, and is the story.
    round_up = headline is not None and len(lines[headline].text.split()) >= HEADLINE_WORDS
    heads = [i for i, at in enumerate(kept) if _is_linked_headline(lines[at], round_up)]
    entries = [
        kept[start:end]
        for start, end in pairwise([*heads, len(kept)])
        if sum(len(lines[at].text) for at in kept[start:end]) < LONGEST_TEASER
    ]
    if len(entries) < max(3, 0.8 * len(heads)):
        return kept, 0
    dropped = {at for entry in entries for at in entry}
    if round_up:  # headlines that are strewn through a story leave its paragraphs alone
        own = {_markup(lines[at]) for at in kept[: heads[0]] if lines[at].value > SHORT}
        dropped = {at for at in dropped if _markup(lines[at]) not in own}
    return [at for at in kept if at not in dropped], len(entries)


def only_prose(lines: list[Line], kept: list[int], headline: int | None) -> list[int]:
    """Without links, repeats, and what follows a heading such as "Comments" or "Latest news"."""
    prose: list[int] = []
    seen = {lines[headline].text} if headline is not None else set()
    listing, value = False, 0.0
    middle = range(_PLEAS_WITHIN, len(kept) - _PLEAS_WITHIN)
    for index, at in enumerate(kept):
        line = lines[at]
        role = role_of_heading(line.text)
        if role is ElementRole.COMMENTS and line.is_heading and value > 100:
            break
        listing = role in APART or (listing and (line.box.tag == "li" or line.is_link))
        if listing or line.text in seen or (index not in middle and _speaks_for_site(line)):
            continue
        if not line.is_link or _is_linked_sentence(lines, at):
            prose.append(at)
            value += line.value
            if len(line.text) > 2 * SHORT and not line.is_row:
                seen.add(line.text)
    while prose and _announces(lines[prose[-1]]):
        prose.pop()
    return prose


def _announces(line: Line) -> bool:
    return len(line.text) < 2 * SHORT and (line.is_heading or line.text.endswith(":"))


def _markup(line: Line) -> tuple[object, ...]:
    return line.box.tag, line.box.classes, line.box.parent


def _is_linked_headline(line: Line, round_up: bool) -> bool:
    if line.is_link:
        return line.is_heading and not any(href.startswith(("#", "?")) for href, _ in line.links)
    return line.box.tag == "li" and line.opens_with_link and line.linked > SHORT and not round_up


def _is_linked_sentence(lines: list[Line], at: int) -> bool:
    """A whole paragraph under one link, among others of the story. Headlines have no full stop."""
    line = lines[at]
    among = at > 0 and not lines[at - 1].is_link and lines[at - 1].box.parent is line.box.parent
    whole = line.opens_with_link and line.text.endswith((".", "۔")) and len(line.text) > 2 * SHORT
    return among and whole and line.box.tag == "p"


def _speaks_for_site(line: Line) -> bool:
    if len(line.text) > _LONGEST_PLEA or line.is_row:
        return False
    if len(line.text) < 50 and " ".join(words(line.text)) in _ADVERTS:
        return True
    pleads = line.text.startswith("©") or _PLEA.search(normalise(line.text))
    return bool(pleads) and not notice_in(line.text)  # a notice may show that this is a wall
