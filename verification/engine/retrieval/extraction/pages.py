"""Read an HTML page."""

from datetime import date
from html import unescape

from selectolax.lexbor import LexborHTMLParser

from verification.engine.retrieval.extraction import masthead
from verification.engine.retrieval.extraction.furniture import ElementRole
from verification.engine.retrieval.extraction.layout import Line, lay_out
from verification.engine.retrieval.extraction.links import absolute, links_of
from verification.engine.retrieval.extraction.metadata import Metadata, read_metadata
from verification.engine.retrieval.extraction.notices import notice_in
from verification.engine.retrieval.extraction.paging import next_page
from verification.engine.retrieval.extraction.safeguards import letters
from verification.engine.retrieval.extraction.scripted import story_in_data
from verification.engine.retrieval.extraction.story import find_story
from verification.engine.retrieval.extraction.walls import wall_of
from verification.engine.retrieval.results import Article, PageStatus, Unreadable
from verification.engine.retrieval.urls import host_of
from verification.engine.text.words import words

_BANNERS = (PageStatus.COOKIE_WALL, PageStatus.PAYWALL, PageStatus.LOGIN_WALL)
_MUCH_LONGER = 1.5
_SCRAP = 100  # characters: less than this, on a busy page, is a stray label and no story


def read_page(html: str, url: str, today: date) -> Article:
    tree = LexborHTMLParser(html)
    meta = read_metadata(tree)
    following = next_page(tree, absolute(url, meta.base) or url, url)
    layout = lay_out(tree)
    story = find_story(layout, meta, url)
    canonical = absolute(url, meta.canonical)
    # Not the canonical address: careless sites give their home page as every page's.
    if wall := wall_of(layout, story, meta, absolute("", url) or ""):
        raise Unreadable(wall)
    lines = _without_banners([layout.lines[at] for at in story.lines])
    text = "\n".join(line.text for line in lines)
    if len(text) < _SCRAP:
        under_headline = story.headline is not None and len(text) > _SCRAP / 2
        stands = under_headline or len(layout.lines) < 10
        text = max(_declared_text(meta), text if stands else "", key=len)
    elif meta.body and not meta.is_paid:
        text = _completed(text, _lines_of(meta.body))
    shown = masthead.beside_headline(layout, story)
    headline = layout.lines[story.headline].text if story.headline is not None else ""
    return Article(
        text=text,
        title=headline if _share_words(headline, meta.title) else meta.title or headline,
        author=masthead.byline(meta, shown, host_of(canonical or url)),
        published=masthead.published_on(meta, shown, canonical or url, today),
        canonical_url=canonical,
        links=links_of(lines, text, absolute(url, meta.base) or url),
        labels=masthead.labels(meta, shown),
        next_page=following,
    )


def _without_banners(lines: list[Line]) -> list[Line]:
    """A banner with no telltale markup comes first or last."""
    ends = lines[:1] + lines[-1:]
    banners = [line for line in ends if notice_in(line.text) in _BANNERS]
    return [line for line in lines if line not in banners]


def _completed(text: str, declared: str) -> str:
    """A page that shows only its opening until a script runs may declare the whole."""
    if len(declared) < _MUCH_LONGER * len(text):
        return text
    whole = letters(declared)
    lines = text.split("\n")
    others = [line for line in lines if letters(line)[:100] not in whole]
    # With no line in common, the declared text may be another story's.
    return "\n".join([*others, declared]) if len(others) < len(lines) else text


def _lines_of(markup: str) -> str:
    markup = unescape(markup) if "&lt;/" in markup else markup  # escaped twice
    layout = lay_out(LexborHTMLParser(markup if "</" in markup else markup.replace("\n", "<br>")))
    return "\n".join(
        line.text for line in layout.lines if not line.box.is_within(ElementRole.HIDDEN)
    )


def _declared_text(meta: Metadata) -> str:
    """For a page that a script fills in, or a video: its own copy of the story, or its summary."""
    if body := meta.body or story_in_data(meta.data, f"{meta.title} {meta.window_title}"):
        return _lines_of(body)
    # Many sites describe themselves, and not the page, in the same words everywhere.
    about_page = meta.is_article or any(label.startswith("video") for label in meta.labels)
    specific = about_page or _share_words(meta.description, meta.title, least=4)
    return meta.description if specific and not notice_in(meta.description) else ""


def _share_words(one: str, other: str, least: int = 2) -> bool:
    return len(set(words(one)) & set(words(other))) >= least
