"""Put a claim's queries to every provider at once, and merge what comes back."""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from verification.engine.retrieval.providers import WEB_PROVIDERS, Provider, Selective
from verification.engine.retrieval.providers.failures import Cause
from verification.engine.retrieval.results import LINKED, Hit, Purpose, Query, Search, SearchStatus
from verification.engine.retrieval.urls import clean_url, page_key

MAX_PAGES = 50
SEARCH_SECONDS = 13.0
# Places that each further search keeps, however much the first one found.
_RESERVED = {Purpose.CLAIM: 5, Purpose.SECOND_WORDING: 8, Purpose.OTHER_SIDE: 5, Purpose.NEWS: 5}
_RESERVED_OTHERWISE = 3
_MOST_RESERVED = 30
_LINKABLE = ("http://", "https://", "ftp://", "file://")  # the last two are listed as unread

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Candidate:
    """A search result that is worth reading."""

    provider: str
    hit: Hit


def search_all(
    queries: Sequence[Query], providers: Sequence[Provider], seconds: float = SEARCH_SECONDS
) -> tuple[Search, ...]:
    """One search for each provider and query that it takes, in that order, whichever ends first."""
    asked = [
        (provider, query)
        for provider in providers
        for query in (provider.choose(queries) if isinstance(provider, Selective) else queries)
    ]
    pool = ThreadPoolExecutor(len(asked) or 1, "search")
    running = [pool.submit(_search, provider, query) for provider, query in asked]
    pool.shutdown(wait=False)
    done, _ = wait(running, seconds)
    late = Cause.LATE.detail()
    return tuple(
        future.result()
        if future in done
        else Search(provider.name, query, SearchStatus.FAILED, detail=late, seconds=seconds)
        for (provider, query), future in zip(asked, running, strict=True)
    )


def merge_hits(searches: Sequence[Search], known_urls: Iterable[str] = ()) -> list[Candidate]:
    """The claim's own links, then the pages that were searched for."""
    known = {page_key(url) for url in known_urls}
    own = (
        found for search in searches if search.provider == LINKED for found in _candidates(search)
    )
    linked = _distinct(own, known)
    others = [search for search in searches if search.hits and search.provider != LINKED]
    return [*linked, *_merged(others, known | {*map(_key, linked)})]


def _merged(searches: Sequence[Search], known: set[str]) -> list[Candidate]:
    """At most 50 distinct pages: the main search in its own order, then the others in turn.

    The ranking learnt from one engine's order for the claim itself, so that order is kept whole.
    """
    ordered = sorted(searches, key=_precedence)
    if not ordered:
        return []
    main = _distinct(_candidates(ordered[0]), known)
    others = [(search, _candidates(search)) for search in ordered[1:]]
    safe = known | {_key(found) for found in main[: MAX_PAGES - _MOST_RESERVED]}
    tops = [
        _distinct(found, safe)[: _RESERVED.get(search.query.purpose, _RESERVED_OTHERWISE)]
        for search, found in others
    ]
    reserved = _distinct(_in_turn(tops), safe)[:_MOST_RESERVED]
    by_need = chain(reserved, main, _in_turn([found for _, found in others]))
    chosen = {_key(found) for found in _distinct(by_need, known)[:MAX_PAGES]}
    by_rank = _distinct(chain(main, _in_turn([found for _, found in others])), known)
    return [found for found in by_rank if _key(found) in chosen]


def search_incomplete(searches: Sequence[Search]) -> bool:
    """Whether a lack of evidence may be the fault of the search.

    So it is when no web search worked or, where none was asked, when any provider did not.
    """
    names = {search.provider for search in searches}
    worked = {name for name in names if _worked([s for s in searches if s.provider == name])}
    if names & WEB_PROVIDERS:
        return not worked & WEB_PROVIDERS
    return worked != names


def _worked(searches: Sequence[Search]) -> bool:
    # Pages that only a search for denials found would give a one-sided picture.
    if any(s.hits for s in searches if s.query.purpose is not Purpose.OTHER_SIDE):
        return True
    return all(search.status in (SearchStatus.OK, SearchStatus.EMPTY) for search in searches)


def _search(provider: Provider, query: Query) -> Search:
    started = time.monotonic()
    try:
        search = provider.search(query)
    except Exception as error:  # one provider's fault must not cost the others' results
        fault = type(error).__name__  # its message may quote the claim
        logger.error("The provider %s raised %s", provider.name, fault)
        detail = Cause.BROKE_DOWN.detail(fault)
        search = Search(provider.name, query, SearchStatus.FAILED, detail=detail)
    return replace(search, seconds=time.monotonic() - started)


def _precedence(search: Search) -> tuple[bool, int]:
    return search.provider not in WEB_PROVIDERS, list(Purpose).index(search.query.purpose)


def _candidates(search: Search) -> list[Candidate]:
    return [
        Candidate(search.provider, replace(hit, url=clean_url(hit.url) if hit.url else None))
        for hit in search.hits
        # Every page is shown as a link, and a `javascript:` one would be a script.
        if hit.article or (hit.url or "").lower().startswith(_LINKABLE)
    ]


def _key(found: Candidate) -> str:
    hit = found.hit
    return page_key(hit.url) if hit.url else hit.article.text if hit.article else ""


def _distinct(candidates: Iterable[Candidate], known: set[str]) -> list[Candidate]:
    first: dict[str, Candidate] = {}
    for found in candidates:
        key = _key(found)
        # A copy that a provider holds needs no fetching, and gets past a paywall.
        if key not in known and (
            key not in first or (found.hit.article and not first[key].hit.article)
        ):
            first[key] = found
    return list(first.values())


def _in_turn(lists: Sequence[Sequence[Candidate]]) -> Iterator[Candidate]:
    return (found for row in zip_longest(*lists) for found in row if found)
