"""Turn search results, URLs and files into pages: read, or unread with the reason."""

import os
import threading
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from http.cookiejar import CookieJar
from weakref import WeakValueDictionary

from cachetools import TLRUCache, TTLCache

from verification.engine.retrieval.abridging import abridged
from verification.engine.retrieval.addresses import Network, parse_networks
from verification.engine.retrieval.arrivals import Arrivals
from verification.engine.retrieval.echoes import echoes_query
from verification.engine.retrieval.fetch import fetch
from verification.engine.retrieval.link_places import links_within
from verification.engine.retrieval.messages import link_in, spellings
from verification.engine.retrieval.outbound import MEGABYTE, Client, Limits
from verification.engine.retrieval.results import (
    LINKED,
    Article,
    Download,
    Link,
    Page,
    PageStatus,
    Purpose,
    Scanned,
    Search,
    Unreadable,
)
from verification.engine.retrieval.search import Candidate, merge_hits
from verification.engine.retrieval.urls import host_of, site_of
from verification.engine.retrieval.workers import Extractors
from verification.engine.text.stopwords import lacks_common_words

_PAGE = Limits(seconds=10, size=10 * MEGABYTE)
_SAMPLE = 20_000  # characters
_PASSING_FAULTS = (PageStatus.UNREACHABLE, PageStatus.SERVER_ERROR)


@dataclass(frozen=True)
class ReadingLimits:
    page: Limits = _PAGE
    connections_per_site: int = 6
    extraction_seconds: float = 4
    claim_seconds: float = 24  # for all of one claim's pages
    file_size: int = 50 * MEGABYTE  # a document that someone hands us
    file_seconds: float = 30
    scan_seconds: float = 180  # for a PDF, whose pages may have to be read from their pixels
    further_pages: int = 9  # of an article that is cut into pages
    reuse_seconds: float = 300  # a page that was read so lately is not fetched again
    give_up_seconds: float = 60  # nor is a search result that could not be read so lately
    retry_seconds: float = 3  # unless its fault may soon pass
    reuse_size: int = 64 * MEGABYTE

    def next_try(self, url: str, fault: PageStatus, now: float) -> float:
        return now + (self.retry_seconds if fault in _PASSING_FAULTS else self.give_up_seconds)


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
        self._recent: TTLCache[str, tuple[Download, Article]] = TTLCache(
            self._limits.reuse_size,
            self._limits.reuse_seconds,
            getsizeof=lambda read: len(read[0].body) + 2 * len(read[1].text),
        )
        self._faults: TLRUCache[str, PageStatus] = TLRUCache(1000, self._limits.next_try)
        self._turns = WeakValueDictionary[str, threading.Semaphore]()
        self._recent_lock = threading.Lock()

    def read_searches(
        self,
        searches: Sequence[Search],
        claim_text: str,
        first_rank: int = 1,
        known_urls: Iterable[str] = (),
    ) -> Arrivals:
        """Every page that the searches found, in search order, except those already known."""
        candidates = merge_hits(searches, known_urls)
        deadline = time.monotonic() + self._limits.claim_seconds
        sites = [site_of(host_of(candidate.hit.url or "")) for candidate in candidates]
        slots = {site: threading.Semaphore(self._limits.connections_per_site) for site in sites}
        pages = [_unread(found, rank) for rank, found in enumerate(candidates, first_rank)]
        queries = [claim_text, *(search.query.text for search in searches)]
        asked = [search.query for search in searches if search.query.purpose != Purpose.OTHER_SIDE]
        wordings = {(query.text, query.language) for query in asked}
        wordings |= {(claim_text, query.language) for query in asked[:1]}

        def read(page: Page, found: Candidate, site: str) -> Page:
            page = _unless_echo(self._read_hit(page, found, slots[site], deadline), queries)
            if page.article and page.download and page.provider != LINKED:
                return replace(page, article=abridged(page.article, wordings))
            return page

        # A thread a page: each is extracted as it arrives, while the others are still on their way.
        pool = ThreadPoolExecutor(len(pages) or 1, "read")
        reading = {
            pool.submit(read, page, found, site): page
            for page, found, site in zip(pages, candidates, sites, strict=True)
        }
        pool.shutdown(wait=False)
        return Arrivals(reading, deadline)

    def read_url(self, url: str) -> Page:
        """The page behind a link, as someone typed it."""
        if not (address := link_in(url)):
            return Page(1, url.strip(), status=PageStatus.BAD_URL)
        deadline = time.monotonic() + self._limits.claim_seconds
        tried = []
        for spelling in spellings(address):
            tried.append(self._fetch(Page(1, spelling), spelling, nullcontext(), deadline))
            if tried[-1].status == PageStatus.PIXELS:
                return self._read_pixels_at(spelling)
            if article := tried[-1].article:
                download = tried[-1].download
                if download and _is_pdf(download) and lacks_common_words(article.text[:_SAMPLE]):
                    again = self._read_file(spelling, download)  # its text may be scrambled
                    return again if again.article or again.page_images else tried[-1]
                return tried[-1]
        return tried[0]

    def read_document(self, body: bytes, content_type: str, url: str | None = None) -> Page:
        """A file that someone hands us: any of the kinds in `formats`."""
        if len(body) > self._limits.file_size:
            return Page(1, url, status=PageStatus.TOO_LARGE)
        return self._read_file(url, Download(url or "", content_type, body, datetime.now(UTC)))

    def warm(self) -> None:
        self._extractors.warm()
        site_of("example.org")  # loads the suffix list

    def close(self) -> None:
        self._extractors.close()

    def _read_pixels_at(self, url: str) -> Page:
        """An image or a scan has the limits of a file."""
        limits = Limits(self._limits.file_seconds, self._limits.file_size)
        try:
            return self._read_file(url, fetch(self.client, url, limits, images=True))
        except Unreadable as error:
            return Page(1, url, status=error.status)

    def _read_file(self, url: str | None, download: Download) -> Page:
        limits = self._limits
        seconds = limits.scan_seconds if _is_pdf(download) else limits.file_seconds
        try:
            read = self._extractors.read(download, seconds, patience=2 * limits.file_seconds)
        except Unreadable as error:
            return Page(1, url, status=error.status)
        if isinstance(read, Article):
            return _read(Page(1, url), download, read)
        if isinstance(read, Scanned):
            page = Page(1, url, download=download, page_images=read.page_images)
            if isinstance(read.outcome, PageStatus):
                return replace(page, status=read.outcome)
            return _read(page, download, read.outcome)
        page = Page(1, url, download=download, picture=read)
        if read.problem:
            return replace(page, status=PageStatus(read.problem))
        return _read(page, download, Article(read.text, from_pixels=True, is_image=True))

    def _read_hit(
        self, page: Page, found: Candidate, slot: AbstractContextManager[object], deadline: float
    ) -> Page:
        if found.hit.article:
            return replace(page, status=PageStatus.READ, article=found.hit.article)
        url = page.url or ""
        with self._recent_lock:
            turn = self._turns.setdefault(url, threading.Semaphore())
        with turn:  # claims that want one page at once fetch it once
            with self._recent_lock:
                if url not in self._recent and (fault := self._faults.get(url)):
                    return replace(page, status=fault)
            page = self._fetch(page, url, slot, deadline)
            if page.status is not PageStatus.READ:
                with self._recent_lock:
                    self._faults[url] = page.status
        listed = found.hit.published
        if page.article and not page.article.published and listed and listed <= date.today():
            return replace(page, article=replace(page.article, published=listed))
        return page

    def _fetch(
        self, page: Page, url: str, slot: AbstractContextManager[object], deadline: float
    ) -> Page:
        with self._recent_lock:
            read = self._recent.get(url)
        if not read:
            try:
                read = self._whole_article(url, slot, deadline)
            except Unreadable as error:
                return replace(page, status=error.status)
            with self._recent_lock, suppress(ValueError):  # larger than the whole store
                self._recent[url] = read
        return _read(page, *read)

    def _whole_article(
        self, url: str, slot: AbstractContextManager[object], deadline: float
    ) -> tuple[Download, Article]:
        """Its first page as served, and the text of all the pages that could be read."""
        cookies = CookieJar()

        def one_page(url: str, deadline: float) -> tuple[Download, Article]:
            with slot:
                seconds = min(self._limits.page.seconds, deadline - time.monotonic())
                limits = replace(self._limits.page, seconds=seconds)
                download = fetch(self.client, url, limits, cookies)
            seconds, patience = self._limits.extraction_seconds, deadline - time.monotonic()
            return download, self._extractors.extract(download, seconds, patience)

        download, article = one_page(url, deadline)
        # Stop in good time, or a slow later page would cost the claim the first one too.
        spare = deadline - self._limits.extraction_seconds
        deadline = min(spare, time.monotonic() + self._limits.page.seconds)
        try:
            for _ in range(self._limits.further_pages):
                if article.next_page:
                    article = _joined(article, one_page(article.next_page, deadline)[1])
        except Unreadable as error:
            return download, replace(article, cut_short=error.status)
        too_many = PageStatus.TOO_LARGE if article.next_page else None
        return download, replace(article, cut_short=too_many)


def _is_pdf(download: Download) -> bool:
    return b"%PDF-" in download.body[:2048]


def _read(page: Page, download: Download, article: Article) -> Page:
    title = page.title or article.title
    return replace(page, title=title, status=PageStatus.READ, article=article, download=download)


def _joined(first: Article, further: Article) -> Article:
    """Each page may repeat the standfirst."""
    known = set(first.text.split("\n"))
    lines = [line for line in further.text.split("\n") if line not in known or "|" in line]
    text = "\n".join([first.text, *lines])
    spans: dict[Link, dict[tuple[int, int], None]] = {}
    for link in (*first.links, *links_within(further, text)):
        spans.setdefault(link, {}).update(dict.fromkeys(link.spans))
    return replace(
        first,
        text=text,
        links=tuple(replace(link, spans=tuple(places)) for link, places in spans.items()),
        next_page=further.next_page if lines else None,
    )


def _unread(found: Candidate, rank: int) -> Page:
    hit = found.hit
    return Page(rank, hit.url, hit.title, hit.snippet, found.provider, PageStatus.TIMED_OUT)


def _unless_echo(page: Page, queries: Sequence[str]) -> Page:
    if page.download and page.article and echoes_query(page.article, page.download.url, queries):
        return replace(page, status=PageStatus.ECHOES_QUERY, article=None, download=None)
    return page
