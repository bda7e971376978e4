"""Where the claims of one text get their pages: its own links, and searches that they share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from verification.engine.retrieval.providers import Provider, Selective
from verification.engine.retrieval.queries import OTHER_SIDE, key_terms
from verification.engine.retrieval.results import (
    LINKED,
    Hit,
    Purpose,
    Query,
    Search,
    SearchStatus,
)
from verification.engine.text.terms import read_terms
from verification.engine.text.words import keywords

FEWEST_SHARING = 4  # claims; fewer are each searched for in full
_OWN_HITS = 8
_SHARED_HITS = {Purpose.KEYWORDS: 7, Purpose.OTHER_SIDE: 3}
_TOPIC_TERMS = 5
_TERMS_OF_CLAIM = 12

Answered = dict[tuple[str, Query], Search]  # by provider and query


@dataclass(frozen=True)
class OwnLinks:
    """Answers with a sentence's links, so that they are fetched and read as any page is."""

    urls: Sequence[str]
    name: str = LINKED
    outside: bool = False  # no query is sent

    def choose(self, queries: Sequence[Query]) -> list[Query]:
        return [query for query in queries if query.purpose is Purpose.CLAIM][:1]

    def search(self, query: Query) -> Search:
        return Search(self.name, query, SearchStatus.OK, tuple(map(Hit, self.urls)))


def topic_queries(claims: Sequence[str], language: str) -> list[Query]:
    """From the terms that recur in the claims, whatever their order. The rest of the text may be
    confidential, so it gives no word."""
    counts, spellings = Counter[str](), dict[str, str]()
    for claim in sorted(claims):
        terms = key_terms(claim, language, limit=_TERMS_OF_CLAIM)
        stems = {
            " ".join(keywords(term, language)): term
            for term in terms
            if _is_topical(term, language)
        }
        counts.update(stems.keys())
        spellings = stems | spellings
    common = [spellings[stem] for stem, count in counts.most_common(_TOPIC_TERMS) if count > 1]
    if len(common) < 2:
        return []
    topic = " ".join(common)
    denials = f"{topic} {OTHER_SIDE.get(language, '')}".strip()
    return [Query(topic, language, Purpose.KEYWORDS), Query(denials, language, Purpose.OTHER_SIDE)]


def _is_topical(term: str, language: str) -> bool:
    """Texts on any subject have "million", "year" and "rose"."""
    return term[0].isalpha() and not all(word.tags for word in read_terms(term, language))


class Sharing:
    """A provider that is asked one query for each claim, and those on the topic once for all."""

    def __init__(self, provider: Provider, topic: Sequence[Query], answered: Answered) -> None:
        self.name, self.outside = provider.name, provider.outside
        self._provider, self._topic, self._answered = provider, topic, answered

    def choose(self, queries: Sequence[Query]) -> list[Query]:
        if any(query.purpose is Purpose.JOURNALIST for query in queries):
            return self._taken(queries)
        return [*self._taken(queries)[:1], *self._topic]

    def search(self, query: Query) -> Search:
        search = self._answered.get((self.name, query)) or self._provider.search(query)
        if query in self._topic:
            if search.status in (SearchStatus.OK, SearchStatus.EMPTY):
                self._answered[self.name, query] = search
            return replace(search, hits=search.hits[: _SHARED_HITS[query.purpose]])
        is_given = query.purpose is Purpose.JOURNALIST
        return search if is_given else replace(search, hits=search.hits[:_OWN_HITS])

    def _taken(self, queries: Sequence[Query]) -> list[Query]:
        provider = self._provider
        return provider.choose(queries) if isinstance(provider, Selective) else [*queries]
