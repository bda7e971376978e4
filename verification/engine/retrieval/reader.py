"""Turn search results, URLs and files into pages: read, or unread with the reason."""

import os
import threading
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime

from verification.engine.retrieval.addresses import Network, parse_networks
from verification.engine.retrieval.echoes import echoes_query
from verification.engine.retrieval.fetch import fetch
from verification.engine.retrieval.outbound import MEGABYTE, Client, Limits
from verification.engine.retrieval.results import Download, Page, PageStatus, Search, Unreadable
from verification.engine.retrieval.search import Candidate, merge_hits
from verification.engine.retrieval.urls import as_url, host_of, site_of
from verification.engine.retrieval.workers import Extractors

_PAGE = Limits(seconds=10, size=10 * MEGABYTE)


@dataclass(frozen=True)
class ReadingLimits:
    page: Limits = _PAGE
    connections_per_site: int = 6
    extraction_seconds: float = 4
    claim_seconds: float = 24  # for all of one claim's pages
    file_size: int = 50 * MEGABYTE  # a document that someone hands us
    file_seconds: float = 30


class Reader:
    """Make one for the process and share it: it owns the extraction processes."""

    def __init__(
        self,
        allow_networks: Iterable[str | Network] = (),
        contact: str = "",
        limits: ReadingLimits | None = None,
    ) -> None:
        self.client = Client(parse_networks(allow_networks), contact)
        self._limits = limits or ReadingLimits()
        processes = min(max(os.cpu_count() or 1, 2), 4)
        self._extractors = Extractors(processes)

    def read_searches(
        self,
        searches: Sequence[Search],
        claim_text: str,
        first_rank: int = 1,
        known_urls: Iterable[str] = (),
    ) -> tuple[Page, ...]:
        """Every page that the searches found, in search order, except those already known."""
        candidates = merge_hits(searches, known_urls)
        deadline = time.monotonic() + self._limits.claim_seconds
        sites = [site_of(host_of(candidate.hit.url or "")) for candidate in candidates]
        slots = {site: threading.Semaphore(self._limits.connections_per_site) for site in sites}
        pages = [_unread(found, rank) for rank, found in enumerate(candidates, first_rank)]
        # A thread a page: each is extracted as it arrives, while the others are still on their way.
        pool = ThreadPoolExecutor(len(pages) or 1, "read")
        reading = [
            pool.submit(self._read_hit, page, candidate, slots[site], deadline)
            for page, candidate, site in zip(pages, candidates, sites, strict=True)
        ]
        pool.shutdown(wait=False)
        done, _ = wait(reading, self._limits.claim_seconds)
        queries = [claim_text, *(search.query.text for search in searches)]
        return tuple(
            _unless_echo(future.result(), queries) if future in done else page
            for page, future in zip(pages, reading, strict=True)
        )

    def read_url(self, url: str) -> Page:
        """The page behind a link, as someone typed it."""
        if not (address := as_url(url)):
            return Page(1, url.strip(), status=PageStatus.BAD_URL)
        deadline = time.monotonic() + self._limits.claim_seconds
        return self._fetch(Page(1, address), address, nullcontext(), deadline)

    def read_document(self, body: bytes, content_type: str, url: str | None = None) -> Page:
        """A file that someone hands us: HTML, PDF or text."""
        if len(body) > self._limits.file_size:
            return Page(1, url, status=PageStatus.TOO_LARGE)
        download = Download(url or "", content_type, body, datetime.now(UTC))
        seconds = self._limits.file_seconds
        return self._extract(Page(1, url), download, seconds, patience=2 * seconds)

    def warm(self) -> None:
        self._extractors.warm()
        site_of("example.org")  # loads the suffix list

    def close(self) -> None:
        self._extractors.close()

    def _read_hit(
        self, page: Page, found: Candidate, slot: AbstractContextManager[object], deadline: float
    ) -> Page:
        if found.hit.article:
            return replace(page, status=PageStatus.READ, article=found.hit.article)
        page = self._fetch(page, page.url or "", slot, deadline)
        listed = found.hit.published
        if page.article and not page.article.published and listed and listed <= date.today():
            return replace(page, article=replace(page.article, published=listed))
        return page

    def _fetch(
        self, page: Page, url: str, slot: AbstractContextManager[object], deadline: float
    ) -> Page:
        try:
            with slot:
                seconds = min(self._limits.page.seconds, deadline - time.monotonic())
                download = fetch(self.client, url, replace(self._limits.page, seconds=seconds))
        except Unreadable as error:
            return replace(page, status=error.status)
        seconds = self._limits.extraction_seconds
        return self._extract(page, download, seconds, patience=deadline - time.monotonic())

    def _extract(self, page: Page, download: Download, seconds: float, patience: float) -> Page:
        try:
            article = self._extractors.extract(download, seconds, patience)
        except Unreadable as error:
            return replace(page, status=error.status)
        title = page.title or article.title
        return replace(
            page, title=title, status=PageStatus.READ, article=article, download=download
        )


def _unread(found: Candidate, rank: int) -> Page:
    hit = found.hit
    return Page(rank, hit.url, hit.title, hit.snippet, found.provider, PageStatus.TIMED_OUT)


def _unless_echo(page: Page, queries: Sequence[str]) -> Page:
    if page.download and page.article and echoes_query(page.article, page.download.url, queries):
        return replace(page, status=PageStatus.ECHOES_QUERY, article=None, download=None)
    return page
