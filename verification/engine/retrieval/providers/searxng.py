"""A SearXNG that the newsroom runs or trusts."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from urllib3 import make_headers

from verification.engine.retrieval.outbound import ANY_NETWORK, Client
from verification.engine.retrieval.providers.commands import plain_words
from verification.engine.retrieval.providers.failures import Cause
from verification.engine.retrieval.providers.replies import SearchError, ask, day, objects, text
from verification.engine.retrieval.results import Hit, Query, Search, SearchStatus

_ENOUGH_HITS = 10
_WRONG_ADDRESS = (
    SearchStatus.MISCONFIGURED,
    Cause.SEARXNG_ADDRESS,
)
_REFUSALS = {
    401: (
        SearchStatus.MISCONFIGURED,
        Cause.SEARXNG_LOGIN,
    ),
    403: (
        SearchStatus.MISCONFIGURED,
        Cause.SEARXNG_NO_JSON,
    ),
    429: (
        SearchStatus.RATE_LIMITED,
        Cause.SEARXNG_LIMITER,
    ),
    **dict.fromkeys((301, 302, 303, 307, 308, 404), _WRONG_ADDRESS),
}


@dataclass(frozen=True)
class Searxng:
    url: str = field(repr=False)
    contact: str = ""
    name = "searxng"
    outside = True

    def search(self, query: Query) -> Search:
        try:
            return self._search(query)
        except SearchError as error:
            return Search(self.name, query, error.status, detail=str(error))

    def _search(self, query: Query) -> Search:
        if not (base := self.url.strip().rstrip("/").removesuffix("/search")):
            detail = Cause.SEARXNG_UNSET.detail()
            raise SearchError(SearchStatus.MISCONFIGURED, detail)
        if not (words := plain_words(query.text)):
            return Search(self.name, query, SearchStatus.EMPTY)
        # SearXNG answers 400 to a language code that is not two or three letters.
        known = query.language.isalpha() and len(query.language) in (2, 3)
        fields = {"q": words, "format": "json", "language": query.language if known else "all"}
        client = Client(ANY_NETWORK, self.contact)
        reply = ask(client, f"{base}/search", fields, _REFUSALS, _login(base))
        if not isinstance(reply.get("results"), list):
            raise SearchError(*_WRONG_ADDRESS)
        hits = tuple(
            Hit(url, text(r.get("title")), text(r.get("content")), day(r.get("publishedDate")))
            for r in objects(reply["results"])
            if (url := text(r.get("url")))
        )
        listed = reply.get("unresponsive_engines")
        pairs = [p for p in listed if isinstance(p, list) and p] if isinstance(listed, list) else []
        # On a small installation some engine is nearly always suspended, and that costs little.
        if not pairs or (hits and (len(pairs) == 1 or len(hits) >= _ENOUGH_HITS)):
            return Search(self.name, query, SearchStatus.OK if hits else SearchStatus.EMPTY, hits)
        if not hits and _most_answered(client, base, {text(pair[0]) for pair in pairs}):
            return Search(self.name, query, SearchStatus.EMPTY)
        engines = "; ".join(": ".join(map(text, pair)) for pair in pairs)
        detail = Cause.SEARXNG_ENGINES.detail(engines)
        status = SearchStatus.DEGRADED if hits else SearchStatus.FAILED
        return Search(self.name, query, status, hits, detail)


def _most_answered(client: Client, base: str, silent: set[str]) -> bool:
    """A reply names only the engines that failed, so the instance is asked which it has."""
    try:
        engines = objects(ask(client, f"{base}/config", {}, {}, _login(base)).get("engines"))
    except SearchError:
        engines = []
    web = {
        text(engine.get("name"))
        for engine in engines
        if engine.get("enabled") and isinstance(kinds := engine.get("categories"), list)
        if "general" in kinds and "web" in kinds
    }
    return len(web - silent) >= len(web & silent) if web else len(silent) == 1


def _login(url: str) -> dict[str, str]:
    """A private instance often stands behind HTTP basic authentication."""
    given = re.match(r"https?://([^/]+)@", url)
    if not given:
        return {}
    return make_headers(basic_auth=unquote(given[1]), basic_auth_encoding="utf-8")
