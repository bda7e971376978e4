"""The date, the byline and the labels: as declared, or as shown beside the headline.

Nothing is taken from further off, where dates and names belong to other stories. A page that gives
no date has none.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import takewhile

from verification.engine.languages import LANGUAGES, in_any_language
from verification.engine.retrieval.extraction.furniture import ElementRole, phrases
from verification.engine.retrieval.extraction.layout import Layout
from verification.engine.retrieval.extraction.metadata import Metadata
from verification.engine.retrieval.extraction.story import Story
from verification.engine.text.quantities.dates import read_date
from verification.engine.text.terms import read_terms
from verification.engine.text.words import words

_EARLIEST = date(1971, 1, 1)  # before this it is a system's zero, not a date
_LONGEST_LINE = 120
_ISO = re.compile(r"\s*(\d{4})[-/]?(\d\d)[-/]?(\d\d)(?!\d)")
_IN_PATH = re.compile(r"/(20\d\d)[-/](\d\d?)[-/](\d\d?)(?=[-/]|$)")
_YEAR = re.compile(r"\d{4}")
_BY = re.compile(rf"(?:{'|'.join(in_any_language('page', 'by'))})(?:\s*[:-]\s*|\s+)", re.I)
_AFTER_NAME = re.compile(
    rf"\s*(?:[|•·/(]|\s[-–—]\s|\d|\b(?:{'|'.join(in_any_language('page', 'after_name'))})\b).*",
    re.I,
)
_BYLINE_CLASS = re.compile("author|byline|writer|autor|firma", re.I)
_LABEL_CLASS = re.compile("kicker|label|badge|eyebrow|sponsor|advert|paid|partner|categor", re.I)
_AD_SLOT = re.compile(r"(?<![a-z])(ads?|adslot|dfp|gpt)(?![a-z])", re.I)
_NOBODY = phrases("nobody")


@dataclass(frozen=True)
class Shown:
    """A short piece of text by the headline."""

    text: str
    classes: str
    is_link: bool = False


def beside_headline(layout: Layout, story: Story) -> list[Shown]:
    """What stands between the headline and the story, then what stands just above."""
    if not story.lines:
        return []
    start = next((at for at in story.lines if len(layout.lines[at].text) > _LONGEST_LINE), None)
    start = story.lines[0] if start is None else start
    top = story.headline if story.headline is not None else max(start - 3, 0)
    below = range(top + (story.headline is not None), min(max(start, top + 3) + 1, top + 12))
    shown: list[Shown] = []
    for at in [*below, top, top - 1, top - 2]:
        if not 0 <= at < len(layout.lines):
            continue
        line = layout.lines[at]
        found = [(Shown(n.text, n.classes), n.box) for n in layout.notes if n.at == at]
        sentence = line.text[-1] in ".۔!?؟" and len(line.text.split()) > 7
        if len(line.text) > _LONGEST_LINE or sentence:
            found = [(note, box) for note, box in found if box is not line.box]
        elif at != story.headline and not line.is_row:  # an infobox's date is its subject's
            alone = takewhile(lambda box: box.end - box.start == 1, line.box.outwards())
            classes = " ".join(box.classes for box in alone) or line.box.classes
            found.append((Shown(line.text, classes, line.is_link), line.box))
        shown += (
            s
            for s, box in found
            if not box.is_within(ElementRole.COMMENTS, ElementRole.TEASER, ElementRole.HIDDEN)
        )
    return shown


def published_on(meta: Metadata, shown: list[Shown], url: str, today: date) -> date | None:
    latest = today + timedelta(days=1)  # it is already tomorrow somewhere
    found = _dates(meta, shown, url)
    return next((day for day in found if _EARLIEST <= day <= latest), None)


def byline(meta: Metadata, shown: list[Shown], host: str) -> str:
    """The people or the agency credited. The publisher is not an author."""
    written = [[s.text] for s in shown if _BY.match(s.text) or _BYLINE_CLASS.search(s.classes)]
    title_parts = re.split(r" [-|–—:»] ", meta.window_title)[1:]
    title_parts = [part for part in title_parts if not _BY.match(part)]
    site = host.removeprefix("www.")
    own = {"", *map(_gist, [*meta.publishers, *title_parts[-1:], site, *site.split(".")])}
    for credited in [*meta.authors, *written]:
        if names := [name for name in map(_name, credited) if _gist(name) not in own]:
            return ", ".join(dict.fromkeys(names))[:200]
    return ""


def labels(meta: Metadata, shown: list[Shown]) -> tuple[str, ...]:
    """Not a menu's links, nor the word above an advert: those say nothing about the story."""
    badges = [
        piece.text
        for piece in shown
        if (not piece.is_link or _LABEL_CLASS.search(piece.classes))
        and not _AD_SLOT.search(piece.classes)
        and 0 < len(words(piece.text)) <= 7
        and not _YEAR.search(piece.text)
    ]
    return tuple(label[:80] for label in dict.fromkeys(meta.labels + badges))[:20]


def _dates(meta: Metadata, shown: list[Shown], url: str) -> Iterator[date]:
    for text in meta.dates:
        yield from _read(text[:_LONGEST_LINE], meta.language)
    if in_path := _IN_PATH.search(url):
        yield from _valid(*map(int, in_path.groups()))
    for piece in shown:
        if not piece.is_link or len(piece.text) < 40:  # a longer link is another story's headline
            yield from _read(piece.text, meta.language)


def _read(text: str, page_language: str) -> Iterator[date]:
    if iso := _ISO.match(text):
        yield from _valid(*map(int, iso.groups()))
    elif _YEAR.search(text):
        # Too short to be sure of the language, so each one is tried.
        latin = not re.search("[\u0370-\u06ff]", text)
        for language in LANGUAGES:
            terms = read_terms(text, language)
            for found in filter(None, (read_date(terms, at) for at in range(len(terms)))):
                readings = set(found[0])
                month_may_lead = latin and page_language[:2] in ("", "en")
                if len(readings) == 1 or not month_may_lead or page_language == "en-gb":
                    yield from _valid(*found[0][0])


def _valid(year: int, month: int, day: int) -> Iterator[date]:
    with suppress(ValueError):
        yield date(year, month, day)


def _name(credit: str) -> str:
    if re.search(r"https?:|www\.|@", credit):
        return ""
    by = _BY.match(credit)
    name = _AFTER_NAME.sub("", credit[by.end() :] if by else credit).strip(" ,،:;-")
    return name if len(name.split()) <= 10 else ""


def _gist(name: str) -> str:
    """The same for "The Daily Post", "Daily Post staff" and "daily-post"; empty for "Admin"."""
    return "".join(word for word in words(name) if word not in _NOBODY)
