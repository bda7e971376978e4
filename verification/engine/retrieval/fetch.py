"""Fetch one document from a URL that nobody vouches for."""

import time
from dataclasses import replace
from datetime import UTC, datetime
from http.cookiejar import CookieJar

from w3lib.html import get_meta_refresh

from verification.engine.retrieval.formats import Format, format_of
from verification.engine.retrieval.outbound import Client, Limits
from verification.engine.retrieval.results import Download, PageStatus, Unreadable
from verification.engine.retrieval.urls import clean_url, is_opaque, is_web_url, needs_login

_ACCEPT = {"Accept": "text/html,application/xhtml+xml,application/pdf;q=0.9,*/*;q=0.8"}
_LONGEST_WAIT = 10  # seconds; a page that refreshes later is there to be read first
_LARGEST_FORWARDER = 100_000  # bytes
_MOST_REFRESHES = 3


def fetch(
    client: Client, url: str, limits: Limits, cookies: CookieJar | None = None, images: bool = False
) -> Download:
    """Redirects and meta refreshes are followed, all within the one time limit."""
    cookies = CookieJar() if cookies is None else cookies
    deadline = time.monotonic() + limits.seconds
    for _ in range(_MOST_REFRESHES + 1):
        left = replace(limits, seconds=deadline - time.monotonic())
        download = _download(client, url, left, cookies, images)
        if not (url := _refreshes_to(download)):
            return download
    raise Unreadable(PageStatus.REDIRECT_LOOP)


def _refreshes_to(download: Download) -> str:
    body = download.body
    if len(body) > _LARGEST_FORWARDER or format_of(body, download.content_type) is not Format.HTML:
        return ""
    wait, url = get_meta_refresh(body, download.url)
    forwards = url and (wait or 0) <= _LONGEST_WAIT and clean_url(url) != clean_url(download.url)
    return url if url and forwards and is_web_url(url) else ""


def _download(
    client: Client, url: str, limits: Limits, cookies: CookieJar, images: bool
) -> Download:
    _refuse_known_dead_ends(url)
    with client.get(url, limits, _ACCEPT, cookies) as reply:
        _refuse_known_dead_ends(reply.url)
        if reply.headers.get("cf-mitigated") == "challenge":
            raise Unreadable(PageStatus.BOT_CHALLENGE)
        if reply.status in (401, 402):
            raise Unreadable(PageStatus.LOGIN_WALL if reply.status == 401 else PageStatus.PAYWALL)
        reply.raise_for_status()
        content_type = reply.headers.get("Content-Type", "").replace("\0", "")[:200]
        if content_type.lower().startswith(("video/", "audio/")):
            raise Unreadable(PageStatus.NOT_A_DOCUMENT)
        start = next(reply.chunks, b"")
        # Hang up on a zip, a video or an unwanted image before downloading it.
        if format_of(start, content_type) is Format.IMAGE and not images:
            raise Unreadable(PageStatus.PIXELS)
        body = b"".join([start, *reply.chunks])
        return Download(reply.url, content_type, body, datetime.now(UTC))


def _refuse_known_dead_ends(url: str) -> None:
    if needs_login(url):
        raise Unreadable(PageStatus.LOGIN_WALL)
    if is_opaque(url):
        raise Unreadable(PageStatus.OPAQUE_LINK)
