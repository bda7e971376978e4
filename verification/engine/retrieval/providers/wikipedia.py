"""Wikipedia's search, in the query's language. The articles are then read like any other page."""

import html
import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from urllib.parse import quote

from verification.engine.languages import in_any_language
from verification.engine.retrieval.addresses import Network
from verification.engine.retrieval.outbound import Client
from verification.engine.retrieval.providers.failures import Cause
from verification.engine.retrieval.providers.pacing import Pace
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
from verification.engine.text.words import words

ARTICLES = 4
_FEWER_TERMS = (4, 2)
_A_MINUTE = {False: 10, True: 200}  # requests, by whether they give a contact address
_VAGUE = frozenset(words(" ".join(in_any_language("page", "vague"))))
_BUSY = ("maxlag", "ratelimited", "cirrussearch-too-busy-error")
_RETRY_SECONDS = 1.0
_QUEUE_SECONDS = 5.0
_TOO_MANY = (
    SearchStatus.RATE_LIMITED,
    Cause.WIKIPEDIA_LIMIT,
)
_REFUSALS = {
    429: _TOO_MANY,
    403: (SearchStatus.MISCONFIGURED, Cause.WIKIPEDIA_REFUSED),
}

# Wikimedia asks each client for one request at a time.
_turn = threading.Lock()


@cache
def _pace(address: str, has_contact: bool) -> Pace:
    return Pace(_A_MINUTE[has_contact], 60)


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
        try:
            found = (self._results(site, terms) for terms in _loosening(query))
            results = next(filter(None, found), [])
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
            detail = Cause.HTTP_ERROR.detail(code)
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
        pace = _pace(self.address, bool(self.contact.strip()))
        if not pace.take_turn(_QUEUE_SECONDS):
            raise SearchError(*_TOO_MANY)
        if not _turn.acquire(timeout=_QUEUE_SECONDS):
            raise SearchError(SearchStatus.FAILED, Cause.LATE)
        try:
            client = Client(self.allowed, self.contact)
            reply = ask(client, f"{site}/w/api.php", fields, _REFUSALS)
        except SearchError as error:
            if error.retry_after or error.status is SearchStatus.RATE_LIMITED:
                pace.refused(error.retry_after)
            raise
        finally:
            _turn.release()
        pace.answered()
        return reply


def _loosening(query: Query) -> list[tuple[str, ...]]:
    """All the telling terms, then ever fewer, since an article must hold every one.

    Figures go first, as a false one is in no article, and names last. A query of keywords starts
    with its names, which shows them in a script without capitals too.
    """
    terms = key_terms(query.text, query.language, limit=20)
    terms = [term for term in terms if not _VAGUE.issuperset(words(term))] or terms
    worded = [term for term in terms if not term[0].isdigit()]
    names = [term for term in worded if term[0].isupper()] or worded[:1]
    steps = [key_terms(" ".join(terms), query.language, names)]
    steps += (key_terms(" ".join(worded), query.language, names, most) for most in _FEWER_TERMS)
    # Bare lower-case words, so that none is read as an operator (`insource:`, `-x`, `NOT`).
    return list(dict.fromkeys(tuple(map(str.lower, step)) for step in steps if step))
