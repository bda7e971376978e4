"""Wikipedia's search, in the query's language. The articles are then read like any other page."""

import html
import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from verification.engine.retrieval.addresses import Network
from verification.engine.retrieval.outbound import Client
from verification.engine.retrieval.providers.replies import (
    Json,
    SearchError,
    ask,
    member,
    objects,
    text,
)
from verification.engine.retrieval.queries import key_terms
from verification.engine.retrieval.results import Hit, Purpose, Query, Search, SearchStatus

ARTICLES = 4
_FEWER_TERMS = 3
_BUSY = ("maxlag", "ratelimited", "cirrussearch-too-busy-error")
_RETRY_SECONDS = 1.0
_QUEUE_SECONDS = 10.0
_TOO_MANY = (
    SearchStatus.RATE_LIMITED,
    "Wikipedia asks us to slow down. Try again in a minute. It allows twenty times as many "
    "searches once an admin has set the desk's contact address.",
)
_REFUSALS = {
    429: _TOO_MANY,
    403: (SearchStatus.MISCONFIGURED, "Wikipedia refused us. Set the desk's contact address."),
}

# Wikimedia asks each client for one request at a time, and for silence after a 429.
_turn = threading.Lock()
_silent_until: dict[str, float] = {}


@dataclass(frozen=True)
class Wikipedia:
    contact: str = ""
    address: str = "https://{language}.wikipedia.org"
    allowed: Sequence[Network] = ()
    name = "wikipedia"
    outside = True

    def choose(self, queries: Sequence[Query]) -> list[Query]:
        """One query a language, of keywords if there are any: an article must hold every term."""
        chosen: dict[str, Query] = {}
        for query in sorted(queries, key=lambda query: query.purpose is not Purpose.KEYWORDS):
            chosen.setdefault(query.language, query)
        return list(chosen.values())

    def search(self, query: Query) -> Search:
        language = query.language if re.fullmatch("[a-z]{2,3}", query.language) else "en"
        site = self.address.format(language=language)
        # Bare lower-case words, so that none is read as an operator (`insource:`, `-x`, `NOT`).
        terms = [term.lower() for term in key_terms(query.text, query.language)]
        try:
            results = self._results(site, terms) if terms else []
            if not results and len(terms) > _FEWER_TERMS:
                results = self._results(site, terms[:_FEWER_TERMS])
        except SearchError as error:
            return Search(self.name, query, error.status, detail=str(error))
        hits = tuple(
            Hit(
                f"{site}/wiki/{quote(title.replace(' ', '_'), safe='/:,()')}",
                title,
                html.unescape(re.sub("<[^>]*>", "", text(result.get("snippet")))),
            )
            for result in results
            if (title := text(result.get("title")))
        )
        return Search(self.name, query, SearchStatus.OK if hits else SearchStatus.EMPTY, hits)

    def _results(self, site: str, terms: Sequence[str]) -> list[Json]:
        reply = self._ask(site, terms)
        if member(reply.get("error"), "code") in _BUSY:
            time.sleep(_RETRY_SECONDS)
            reply = self._ask(site, terms)
        code = text(member(reply.get("error"), "code"))
        if code == "ratelimited":
            raise SearchError(*_TOO_MANY)
        results = member(reply.get("query"), "search")
        if not isinstance(results, list):
            detail = f"Wikipedia could not search ({code or 'no reason given'}). Try again later."
            raise SearchError(SearchStatus.FAILED, detail)
        return objects(results)

    def _ask(self, site: str, terms: Sequence[str]) -> Json:
        fields: dict[str, str | int] = {
            "action": "query",
            "list": "search",
            "srsearch": " ".join(terms)[:290],
            "srlimit": ARTICLES,
            "srprop": "snippet",
            "format": "json",
        }
        if not _turn.acquire(timeout=_QUEUE_SECONDS):
            raise SearchError(SearchStatus.FAILED, "Wikipedia is answering slowly. Try again.")
        try:
            if time.monotonic() < _silent_until.get(self.address, 0):
                raise SearchError(*_TOO_MANY)
            client = Client(self.allowed, self.contact)
            return ask("Wikipedia", client, f"{site}/w/api.php", fields, _REFUSALS)
        except SearchError as error:
            if error.retry_after:
                _silent_until[self.address] = time.monotonic() + min(error.retry_after, 3600)
            raise
        finally:
            _turn.release()
