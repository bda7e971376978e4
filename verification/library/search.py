"""The library as a search provider. It finds documents, and never fact-checks or samples."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db import DatabaseError, connection

from verification.engine.retrieval.results import (
    Article,
    Hit,
    Purpose,
    Query,
    Search,
    SearchStatus,
)
from verification.engine.text.sentences import split_sentences
from verification.library.fulltext import Stems, best_documents, query_stems, terms_of
from verification.library.models import Entry

MAX_HITS = 15
MAX_CHARACTERS = 30_000  # of a long report, a check reads the part around its best passage
_CANDIDATES = 60
_WINDOW = 60  # terms: about four sentences
_LEAST_SHARE = 0.3  # of the query's words, by weight, within one window
_PIECE = re.compile(r".{1,2000}\S{0,100}", re.S)
_OWN_WORDS = (Purpose.CLAIM, Purpose.SECOND_WORDING, Purpose.JOURNALIST)


class _Window(NamedTuple):
    share: float
    end: int  # among the document's terms


class LibraryProvider:
    name = "library"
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
    kept = [pk for pk in ranked if pk in windows and windows[pk].share >= _LEAST_SHARE]
    best = sorted(kept, key=lambda pk: -windows[pk].share)[:MAX_HITS]
    entries = Entry.objects.filter(kind=Entry.Kind.DOCUMENT).defer("terms").in_bulk(best)
    return tuple(_hit(entries[pk], windows[pk]) for pk in best if pk in entries)


def _places(terms: str, stems: Sequence[Stems]) -> list[tuple[int, int]]:
    """Where each of the query's words stands among a document's terms."""
    word_of = {term: word for word, spellings in enumerate(stems) for term in spellings}
    return [(at, word_of[term]) for at, term in enumerate(terms.split()) if term in word_of]


def _best_window(places: Sequence[tuple[int, int]], weights: Sequence[float]) -> _Window:
    best, whole = _Window(0, 0), sum(weights)
    last_seen: dict[int, int] = {}
    for at, word in places:
        last_seen[word] = at
        share = sum(weights[w] for w, seen in last_seen.items() if at - seen < _WINDOW) / whole
        if share > best.share:
            best = _Window(share, at)
    return best


def _hit(entry: Entry, window: _Window) -> Hit:
    text = entry.text if len(entry.text) <= MAX_CHARACTERS else _excerpt(entry, window)
    article = Article(text, entry.title, entry.byline, entry.published)
    return Hit(entry.url or None, entry.title, text[:200], entry.published, article)


def _excerpt(entry: Entry, window: _Window) -> str:
    """Whole sentences, so that no cut turns a denial into a statement."""
    middle, counted = 0, len(terms_of(entry.title, entry.language).split())
    for piece in _PIECE.finditer(entry.text):
        middle = piece.start()
        counted += len(terms_of(piece[0], entry.language).split())
        if counted > window.end:
            break
    start = max(0, middle - MAX_CHARACTERS // 2)
    part = entry.text[start : start + MAX_CHARACTERS]
    sentences = split_sentences(part, entry.language)
    whole = sentences[start > 0 : -1 if start + MAX_CHARACTERS < len(entry.text) else None]
    return part[whole[0][0] : whole[-1][1]] if whole else part
