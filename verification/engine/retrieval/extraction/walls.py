"""Tell an article from what sites serve in its place.

A notice counts only where it stands in for the story or cuts it short, so an article about cookies,
or a whole one above a plea to subscribe, is still read.
"""

import re
from urllib.parse import urlsplit

from verification.engine.retrieval.extraction.furniture import ElementRole
from verification.engine.retrieval.extraction.layout import Layout
from verification.engine.retrieval.extraction.metadata import Metadata
from verification.engine.retrieval.extraction.notices import (
    COOKIE_WORDS,
    hint_in,
    is_only_notice,
    notice_in,
)
from verification.engine.retrieval.extraction.story import Story
from verification.engine.retrieval.extraction.trimming import HEADLINE_WORDS
from verification.engine.retrieval.results import PageStatus
from verification.engine.text.normalise import normalise

_THIN = 400  # characters: with no more than this of its own, a page that has a notice is the notice
_LONGEST_TEASER = 1000  # what a paywall lets through
_FULL = 1600  # more than a notice or a teaser runs to
_LONGEST_CONSENT_FORM = 6000
_FEW_TEASERS = 4
_WALL = re.compile("paywall|regwall|subscribers?-only", re.I)
_LISTING = re.compile(r"/(tags?|tagged|category|categoria|section|topics?|author|search)/", re.I)
_CUTS_SHORT = (PageStatus.PAYWALL, PageStatus.LOGIN_WALL)


def wall_of(layout: Layout, story: Story, meta: Metadata, url: str) -> PageStatus | None:
    """What this page is, if it is not the article."""
    lines = [layout.lines[at].text for at in story.lines]
    headline = layout.lines[story.headline].text if story.headline is not None else ""
    size = sum(map(len, lines))
    for title in (*re.split(r" [-|–—:·»] ", meta.window_title)[:5], headline):
        if size < _FULL and (status := notice_in(title)) and is_only_notice(title):
            return status
    if _is_front(layout, story, meta, url, size):
        return PageStatus.SECTION_FRONT
    if size < _LONGEST_CONSENT_FORM and _is_about_consent(lines):
        return PageStatus.COOKIE_WALL
    if size >= _FULL:
        return None
    if status := _cut_short(layout, story) or _stands_in(lines, headline):
        return status
    if meta.is_paid and size < _LONGEST_TEASER:
        return PageStatus.PAYWALL
    if size >= _THIN or meta.is_article:
        return None
    unheaded = len(headline.split()) < HEADLINE_WORDS
    if unheaded and (status := hint_in(" ".join([headline, *lines]))):
        return status
    elsewhere = (notice_in(line.text) for line in layout.lines[:40] if not line.is_link)
    return None if lines else next(filter(None, elsewhere), None)


def _cut_short(layout: Layout, story: Story) -> PageStatus | None:
    """A demand to pay or log in, where the story ends."""
    end = story.lines[-1] if story.lines else story.headline
    if end is None:
        return None
    after = layout.lines[end + 1 : end + 7]
    after = [
        line for line in after if not line.box.is_within(ElementRole.HIDDEN, ElementRole.COMMENTS)
    ]
    for line in [*(layout.lines[at] for at in story.lines[-3:]), *after]:
        # A bare "Sign in" is a menu's, and turns nobody away.
        if len(line.text) > 15 and (status := notice_in(line.text)) in _CUTS_SHORT:
            return status
    # Sites also give this name to the box around a whole story, so it must open near the end.
    first = max(end - 2, *story.lines[:1], 0)
    opens = (box for box in layout.boxes if first < box.start <= end + 2)
    walled = any(_WALL.search(box.classes) and box.role is not ElementRole.HIDDEN for box in opens)
    return PageStatus.PAYWALL if walled else None


def _stands_in(lines: list[str], headline: str) -> PageStatus | None:
    """A notice with little else around it."""
    notices = {line: status for line in lines if (status := notice_in(line))}
    rest = sum(len(line) for line in lines if line not in notices)
    for status in filter(None, [notice_in(headline), *notices.values()]):
        # Under a cookie banner, which every page has, a news flash is still news.
        if rest < (_THIN / 4 if status is PageStatus.COOKIE_WALL and headline else _THIN):
            return status
    return None


def _is_about_consent(lines: list[str]) -> bool:
    """A consent form can be as long as an article, but it speaks to us, and of nothing else."""
    on_topic = [line for line in lines if COOKIE_WORDS.search(normalise(line))]
    if sum(map(len, on_topic)) < 0.6 * sum(map(len, lines)):
        return False
    return any(notice_in(line[:200]) is PageStatus.COOKIE_WALL for line in on_topic[:2])


def _is_front(layout: Layout, story: Story, meta: Metadata, url: str, size: int) -> bool:
    lines = layout.lines
    headlines = sum(line.is_link and len(line.text) > 30 for line in lines)
    if story.teasers < _FEW_TEASERS and headlines < 2 * _FEW_TEASERS:
        return not size and story.teasers > 1 and not meta.is_article
    address = urlsplit(url)
    home = bool(url) and address.path in ("", "/") and not address.query
    if (home or _LISTING.search(address.path)) and not meta.is_article:
        return max((len(lines[at].text) for at in story.lines), default=0) < _THIN
    if "article" in meta.labels and any(
        lines[at].text in meta.description for at in story.lines if len(lines[at].text) > 60
    ):
        return False  # a short post, which the page gives as its own summary
    headline = lines[story.headline].text if story.headline is not None else meta.title
    return (
        size < _THIN
        and not meta.is_article
        and (len(headline.split()) < HEADLINE_WORDS or not size)
    )
