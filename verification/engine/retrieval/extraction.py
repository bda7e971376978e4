"""From a document's bytes to its article."""

from datetime import date

import trafilatura
from w3lib.encoding import html_to_unicode

from verification.engine.retrieval.formats import Format, format_of
from verification.engine.retrieval.results import Article, PageStatus, Unreadable

__all__ = ["Unreadable", "extract"]


def extract(body: bytes, content_type: str, url: str | None, today: date) -> Article:
    kind = format_of(body, content_type)
    _, text = html_to_unicode(content_type, body)
    if kind is Format.HTML:
        text = trafilatura.extract(text, fast=True, include_comments=False) or ""
    if not text.strip() or kind is Format.PDF:
        raise Unreadable(PageStatus.NO_TEXT)
    return Article("\n".join(filter(None, map(str.strip, text.splitlines()))))
