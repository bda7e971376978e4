"""Correct what the markup says of each box by what the box holds."""

import re
from itertools import accumulate

from verification.engine.retrieval.extraction.furniture import APART, ElementRole, role_of_heading
from verification.engine.retrieval.extraction.layout import (
    DATA,
    PARAGRAPHS,
    SHORT,
    Box,
    Layout,
    Line,
)

LONGEST_TEASER = 500
_LONGEST_CAPTION = 400
_PICTURE = re.compile("image|img|photo|picture|gallery|slide", re.I)
_POST = re.compile("twitter-|instagram-|tiktok-|bluesky-|mastodon-|reddit-|fb-xfbml|text-post-")


def settle_roles(layout: Layout, headline: int | None, url: str) -> None:
    lines = layout.lines
    own_title = lines[headline].text if headline is not None else None
    size = [0, *accumulate(len(line.text) for line in lines)]
    around = lines[headline].box.outwards() if headline is not None else ()
    own_article = next((box for box in around if box.tag == "article"), None)
    for box in layout.boxes[:-1]:
        count, characters = box.end - box.start, size[box.end] - size[box.start]
        if headline is not None and box.start <= headline < box.end:
            wraps_story = characters > min(LONGEST_TEASER, size[-1] / 2)
            if box.role in APART and wraps_story:
                box.role = ElementRole.PLAIN
        elif box.role in APART:
            continue
        elif own_article and _is_another_story(lines, box, own_article, url):
            box.role = ElementRole.TEASER
        elif count <= 3 and characters < _LONGEST_CAPTION and _is_caption(lines, box):
            box.role = ElementRole.FURNITURE
        elif count > 1 and box.tag != DATA:
            first = lines[box.start]
            role = role_of_heading(first.text)
            announced = first.is_heading or not first.linked
            if role in APART and announced and characters < size[-1] / 2 + LONGEST_TEASER:
                box.role = role
            elif count <= 6 and characters < LONGEST_TEASER and box.tag not in PARAGRAPHS:
                own = lines[box.start : box.end]
                if _is_teaser(own, url) and all(line.text != own_title for line in own):
                    box.role = ElementRole.TEASER
    for box in layout.boxes:
        if headline is not None and box.role is ElementRole.STORY and box.tag != "article":
            _clear_wrappers(box, headline)
        elif box.tag == "blockquote" and _POST.search(box.classes):
            _clear_post(lines, box)


def _is_another_story(lines: list[Line], box: Box, own: Box, url: str) -> bool:
    """Sites that scroll on for ever send the next story whole, under a headline of its own."""
    if box.tag != "article" or box.start < own.end or own.end - own.start < 2:
        return False
    opening = lines[box.start : min(box.start + 6, box.end)]
    titled = any(line.is_heading and _leads_away(line, url) for line in opening[:2])
    return titled or any(line.box.tag == "h1" for line in opening)


def _is_caption(lines: list[Line], box: Box) -> bool:
    if box.tag != "figure" and (box.tag != "div" or not _PICTURE.search(box.classes)):
        return False
    own = lines[box.start : box.end]
    tags = {around.tag for line in own for around in (line.box, line.box.parent) if around}
    return tags.isdisjoint(("blockquote", DATA))


def _is_teaser(lines: list[Line], url: str) -> bool:
    titles = (line for line in lines[:-1][:2] if len(line.text) > 20 or line.is_heading)
    if any(_leads_away(line, url) for line in titles):
        return lines[0].is_link or len(lines[0].text) < 2 * SHORT
    return lines[0].is_heading and _leads_away(lines[-1], url) and len(lines) > 2  # "Read on"


def _leads_away(line: Line, url: str) -> bool:
    """The entries of a live blog each link to their own place on the page."""
    targets = [re.split("[?#]", href)[0] for href, _ in line.links]
    here = url.partition("?")[0]
    return line.is_link and not (targets and all(here.endswith(to) for to in targets))


def _clear_wrappers(story: Box, headline: int) -> None:
    """No box is furniture that holds the marked body of the story, just under its headline."""
    for box in story.outwards():
        if not headline < box.start <= story.start <= headline + 8 or box.tag == "aside":
            break
        if box.role is ElementRole.FURNITURE and story.end - story.start > 2:
            box.role = ElementRole.PLAIN


def _clear_post(lines: list[Line], post: Box) -> None:
    """An embedded post is part of the story, and is marked as somebody else's words."""
    for box in post.outwards():
        if (box.start, box.end) != (post.start, post.end):
            break
        if box.role in (ElementRole.FURNITURE, ElementRole.TEASER):
            box.role = ElementRole.PLAIN
    for line in lines[post.start : post.end]:
        if line.box.tag == "p" and not line.is_link and line.text[0] not in '“"«':
            line.text = f"“{line.text}”"
