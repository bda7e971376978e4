"""From a document's bytes to its article: a web page, a PDF, an office file or text."""

import re
import unicodedata
from dataclasses import replace
from datetime import date
from itertools import pairwise

from w3lib.encoding import html_to_unicode

from verification.engine.retrieval.extraction.office_files import read_office_file, read_subtitles
from verification.engine.retrieval.extraction.pages import read_page
from verification.engine.retrieval.formats import Format, format_of
from verification.engine.retrieval.results import Article, PageStatus, Unreadable
from verification.engine.text.normalise import single_spaced

__all__ = ["Unreadable", "extract", "in_plain_lines"]

MAX_CHARACTERS = 3_000_000
_LONGEST_TITLE = 300
# Servers put this label on whatever they have been told nothing about.
_SERVERS_DEFAULT = re.compile(r"charset=\W?(iso-?8859-1|latin-?1)\b", re.I)
# What every other character becomes when a page is not in the encoding that it declares.
_GARBLED = "\ufffdïØÙÎÏÇáãطظ"
# Controls and marks that only steer the display. The joiners stay: Urdu spells with them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff\U000e0000-\U000e007f]"
)


def extract(
    body: bytes,
    content_type: str,
    url: str | None,
    today: date,
    scans: dict[int, bytes] | None = None,
) -> Article:
    """Raises Unreadable, with the reason. It has no time limit of its own: see `workers`.

    With `scans` there is time to read a PDF's pages from their pixels, and a very long Word file.
    A copy of each such page is put in it by its number, even if the text then proves illegible.
    """
    kind = format_of(body, content_type)
    if kind is Format.IMAGE:  # `engine.images` reads those
        raise Unreadable(PageStatus.PIXELS)
    if kind is Format.PDF:
        from verification.engine.retrieval.extraction.pdfs import read_pdf

        article = read_pdf(body, scans)
    elif kind is Format.OFFICE:
        article = read_office_file(body, in_haste=scans is None)
    elif kind is Format.SUBTITLES:
        article = read_subtitles(_decoded(body, content_type))
    else:
        source = _decoded(body, content_type)
        article = read_page(source, url or "", today) if kind is Format.HTML else Article(source)
    if len(article.text) > MAX_CHARACTERS:
        raise Unreadable(PageStatus.TOO_LARGE)
    article = in_plain_lines(article)
    text = article.text
    if sum(map(text.count, _GARBLED)) > max(len(text) / 5, 10):
        raise Unreadable(PageStatus.UNREADABLE)
    if not re.search(r"\w", text):
        raise Unreadable(PageStatus.NO_TEXT)
    return replace(
        article,
        title=_one_line(article.title)[:_LONGEST_TITLE],
        author=_one_line(article.author)[:_LONGEST_TITLE],
        labels=tuple(map(_one_line, article.labels)),
    )


def in_plain_lines(article: Article) -> Article:
    """Without empty lines, double spaces and invisible characters. Links and times move along."""
    old = article.text
    text = "\n".join(filter(None, map(_one_line, old.splitlines())))
    if text == old:
        return article
    edges = {edge for link in article.links for span in link.spans for edge in span}
    moved, at = {}, 0
    for before, edge in pairwise([0, *sorted(edges | {offset for offset, _ in article.times})]):
        for words in map(_one_line, old[before:edge].splitlines()):
            # An edge may part a letter from its accent, and then the words are not found.
            at = max(text.find(words, at, at + len(words) + 2), at) + len(words)
        moved[edge] = min(at, len(text))

    def opening(offset: int) -> int:
        return moved[offset] + text[moved[offset] : moved[offset] + 1].isspace()

    links = (
        replace(link, spans=tuple((opening(start), moved[end]) for start, end in link.spans))
        for link in article.links
    )
    times = ((opening(offset), second) for offset, second in article.times)
    return replace(article, text=text, links=tuple(links), times=tuple(times))


def _decoded(body: bytes, content_type: str) -> str:
    return html_to_unicode(_SERVERS_DEFAULT.sub("", content_type), body)[1]


def _one_line(text: str) -> str:
    visible = text if text.isprintable() else _INVISIBLE.sub("", text)
    return unicodedata.normalize("NFC", single_spaced(visible))
