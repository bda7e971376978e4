"""Fetch one document from a URL that nobody vouches for."""

from datetime import UTC, datetime

from verification.engine.retrieval.formats import format_of
from verification.engine.retrieval.outbound import Client, Limits
from verification.engine.retrieval.results import Download, PageStatus, Unreadable
from verification.engine.retrieval.urls import is_opaque, needs_login

_ACCEPT = {"Accept": "text/html,application/xhtml+xml,application/pdf;q=0.9,*/*;q=0.8"}


def fetch(client: Client, url: str, limits: Limits) -> Download:
    _refuse_known_dead_ends(url)
    with client.get(url, limits, _ACCEPT) as reply:
        _refuse_known_dead_ends(reply.url)
        if reply.headers.get("cf-mitigated") == "challenge":
            raise Unreadable(PageStatus.BOT_CHALLENGE)
        if reply.status in (401, 402):
            raise Unreadable(PageStatus.LOGIN_WALL if reply.status == 401 else PageStatus.PAYWALL)
        reply.raise_for_status()
        content_type = reply.headers.get("Content-Type", "").replace("\0", "")[:200]
        if content_type.lower().startswith(("video/", "audio/", "image/")):
            raise Unreadable(PageStatus.NOT_A_DOCUMENT)
        start = next(reply.chunks, b"")
        format_of(start, content_type)  # hang up on a zip or a video before downloading it
        body = b"".join([start, *reply.chunks])
        return Download(reply.url, content_type, body, datetime.now(UTC))


def _refuse_known_dead_ends(url: str) -> None:
    if needs_login(url):
        raise Unreadable(PageStatus.LOGIN_WALL)
    if is_opaque(url):
        raise Unreadable(PageStatus.OPAQUE_LINK)
