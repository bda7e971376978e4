"""The library as a search provider. It finds documents, and never fact-checks or samples."""

import math
from collections import Counter
from collections.abc import Sequence

from django.db import DatabaseError, connection

from verification.engine.retrieval.results import (
    LIBRARY,
    Article,
    Hit,
    Purpose,
    Query,
    Search,
    SearchStatus,
)
from verification.library.fulltext import Stems, best_documents, query_stems
from verification.library.models import Entry, Scan

MAX_HITS = 15
_CANDIDATES = 60
_WINDOW = 60  # terms: about four sentences
_LEAST_SHARE = 0.25  # of the query's words, by weight, within one window
_OWN_WORDS = (Purpose.CLAIM, Purpose.SECOND_WORDING, Purpose.JOURNALIST)


class LibraryProvider:
    name = LIBRARY
    outside = False

    def choose(self, queries: Sequence[Query]) -> list[Query]:
        """Any of a query's words may match here, so rewordings would find the same documents."""
        return [query for query in queries if query.purpose in _OWN_WORDS]

    def search(self, query: Query) -> Search:
        # Providers are asked in threads that end with the search, and Django does not tidy those.
        borrowed = connection.connection is not None
        try:
            hits = _hits(query)
        except DatabaseError:
            detail = "The library could not be searched. Try again, or tell an admin."
            return Search(self.name, query, SearchStatus.FAILED, detail=detail)
        finally:
            if not borrowed:
                connection.close()
        return Search(self.name, query, SearchStatus.OK if hits else SearchStatus.EMPTY, hits)


def _hits(query: Query) -> tuple[Hit, ...]:
    """The documents in which enough of the query's words stand close together."""
    stems = query_stems(query.text, query.language)
    ranked = best_documents(stems, _CANDIDATES)
    terms = Entry.objects.filter(pk__in=ranked).values_list("pk", "terms")
    places = {pk: _places(text, stems) for pk, text in terms}
    holders = Counter(word for found in places.values() for word in {w for _, w in found})
    weights = [math.log(2 + len(places) / (1 + holders[word])) for word in range(len(stems))]
    windows = {pk: _best_window(found, weights) for pk, found in places.items()}
    kept = [pk for pk in ranked if pk in windows and windows[pk] >= _LEAST_SHARE]
    best = sorted(kept, key=lambda pk: -windows[pk])[:MAX_HITS]
    entries = Entry.objects.filter(kind=Entry.Kind.DOCUMENT).defer("terms").in_bulk(best)
    scans = dict(Scan.objects.filter(entry__in=best).values_list("entry", "image_hash"))
    return tuple(
        _hit(entries[pk], scans.get(pk)) for pk in best if pk in entries and entries[pk].text
    )


def _places(terms: str, stems: Sequence[Stems]) -> list[tuple[int, int]]:
    """Where each of the query's words stands among a document's terms."""
    word_of = {term: word for word, spellings in enumerate(stems) for term in spellings}
    return [(at, word_of[term]) for at, term in enumerate(terms.split()) if term in word_of]


def _best_window(places: Sequence[tuple[int, int]], weights: Sequence[float]) -> float:
    """The greatest share of the query's words, by weight, that stand within one window."""
    best, last_seen = 0.0, {}
    for at, word in places:
        last_seen[word] = at
        best = max(best, sum(weights[w] for w, seen in last_seen.items() if at - seen < _WINDOW))
    return best / sum(weights)


def _hit(entry: Entry, image_hash: str | None) -> Hit:
    """With the whole text: what a report says on its first page, it may deny on its last.

    The hash is empty for a scanned document, and None if the text was not read from pixels.
    """
    article = Article(
        entry.text,
        entry.title,
        entry.byline,
        entry.published,
        from_pixels=image_hash is not None,
        is_image=bool(image_hash),
    )
    return Hit(entry.url or None, entry.title, entry.text[:200], entry.published, article)
