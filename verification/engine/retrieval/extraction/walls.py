"""Tell an article from what sites serve in its place.

A notice counts only where it stands in for the story or cuts it short, so an article about cookies,
or a whole one above a plea to subscribe, is still read.
"""

import re
from urllib.parse import urlsplit

from verification.engine.retrieval.extraction.furniture import Role
from verification.engine.retrieval.extraction.layout import Layout
from verification.engine.retrieval.extraction.metadata import Metadata
from verification.engine.retrieval.extraction.notices import COOKIE_WORDS, is_only_notice, notice_in
from verification.engine.retrieval.extraction.story import Story
from verification.engine.retrieval.results import PageStatus
from verification.engine.text.normalise import normalise

_THIN = 400  # characters: with no more than this of its own, a page that has a notice is the notice
_LONGEST_TEASER = 1000  # what a paywall lets through
_FEW_TEASERS = 4
_LISTING = re.compile(r"/(tags?|tagged|category|categoria|section|topics?|author|search)/", re.I)
_CUTS_SHORT = (PageStatus.PAYWALL, PageStatus.LOGIN_WALL)


def wall_of(layout: Layout, story: Story, meta: Metadata, url: str) -> PageStatus | None:
    """What this page is, if it is not the article."""
    lines = [layout.lines[at].text for at in story.lines]
    headline = layout.lines[story.headline].text if story.headline is not None else ""
    size = sum(map(len, lines))
    for title in (*re.split(r" [-|–—:·»] ", meta.window_title), headline):
        if (status := notice_in(title)) and is_only_notice(title) and size < 4 * _THIN:
            return status
    if _is_front(layout, story, meta, url, size):
        return PageStatus.SECTION_FRONT
    if size < 10 * _THIN and _is_about_consent(lines):
        return PageStatus.COOKIE_WALL
    if size > 4 * _THIN:
        return None
    notices = {line: status for line in lines if (status := notice_in(line))}
    rest = size - sum(map(len, notices))
    if rest < _LONGEST_TEASER:
        # A bare "Sign in" is a menu's, and turns nobody away.
        ending = [line for line in lines[-3:] + _just_after(layout, story) if len(line) > 15]
        if cut := next((s for s in map(notice_in, ending) if s in _CUTS_SHORT), None):
            return cut
        if meta.is_paid:
            return PageStatus.PAYWALL
    for status in filter(None, [notice_in(headline), *notices.values()]):
        # Under a cookie banner, which every page has, a news flash is still news.
        if rest < (_THIN / 4 if status is PageStatus.COOKIE_WALL and headline else _THIN):
            return status
    if not lines and not meta.is_article:
        return next(filter(None, (notice_in(line.text) for line in layout.lines[:40])), None)
    return None


def _just_after(layout: Layout, story: Story) -> list[str]:
    end = story.lines[-1] if story.lines else story.headline
    following = layout.lines[end + 1 : end + 7] if end is not None else []
    return [line.text for line in following if not line.box.is_within(Role.HIDDEN, Role.COMMENTS)]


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
    headline = lines[story.headline].text if story.headline is not None else meta.title
    return size < _THIN and not meta.is_article and (len(headline.split()) < 5 or not size)
