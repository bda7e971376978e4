"""The lines of a `pages` data set, and the pages that they describe."""

import gzip
from collections.abc import Sequence
from datetime import date
from mimetypes import guess_type
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from verification.engine.claims.claim import Claim
from verification.engine.evidence.grouped import ClaimRecord
from verification.engine.retrieval.abridging import abridged
from verification.engine.retrieval.results import Article, Page, PageStatus, Unreadable


class PageRecord(BaseModel):
    rank: int | None = None
    url: str | None = None
    title: str | None = None
    snippet: str | None = None
    file: str | None = None  # gzipped, as it was served, and relative to the data file
    text: str | None = None  # in place of a file
    label: Literal["very_useful", "useful", "not_useful", "not_relevant"] | None = None


class PagesRecord(ClaimRecord):
    pages: list[PageRecord]


def read_pages(listed: Sequence[PageRecord], folder: str, claim: Claim) -> list[Page]:
    """Extracted and abridged by the code that a check uses."""
    return [_page(page, place, folder, claim) for place, page in enumerate(listed, 1)]


def _page(listed: PageRecord, place: int, folder: str, claim: Claim) -> Page:
    """`place` stands in for a missing rank."""
    status, article = PageStatus.READ, None
    try:
        if listed.text:
            article = Article(listed.text)
        else:
            article = abridged(_extract(listed, folder), [(claim.text, claim.language)])
    except Unreadable as error:
        status = error.status
    title, snippet = listed.title or "", listed.snippet or ""
    return Page(listed.rank or place, listed.url, title, snippet, status=status, article=article)


def _extract(listed: PageRecord, folder: str) -> Article:
    from verification.engine.retrieval.extraction import extract

    if not listed.file or not folder:
        raise Unreadable(PageStatus.NOT_FOUND)
    path = Path(folder, listed.file)
    try:
        body = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    except (OSError, EOFError) as error:
        raise Unreadable(PageStatus.NOT_FOUND) from error
    return extract(body, guess_type(path.name)[0] or "text/html", listed.url, date.today())
