"""Full-text search on SQLite and PostgreSQL, over words that we normalise and stem ourselves."""

from collections.abc import Sequence

from django.db import connection
from django.db.models import BooleanField, Q, QuerySet
from django.db.models.expressions import RawSQL

from verification.engine.languages import LANGUAGES
from verification.engine.text.stopwords import STOP_WORDS
from verification.engine.text.words import keywords, stem, words
from verification.library.models import Entry

MAX_QUERY_WORDS = 24
_LONGEST_TERM = 60
_MOST_TERMS = 40_000  # different ones in an entry: a PostgreSQL tsvector holds 1 MB

Stems = frozenset[str]  # what one word of a query may have become in the index

_BEST_ON_SQLITE = """
    SELECT rowid FROM library_words WHERE library_words MATCH %s
    ORDER BY bm25(library_words, 0, 1), rowid LIMIT %s"""
# PostgreSQL's own ranking ignores how rare a word is, which is what matters in a whole sentence.
_BEST_ON_POSTGRESQL = """
    WITH hit AS (
        SELECT word, id, count(*) OVER (PARTITION BY word) AS entries
        FROM unnest(%s::tsquery[]) AS word, LATERAL (
            SELECT id FROM library_entry WHERE words @@ word AND kind = 'document' OFFSET 0
        ) AS holder)
    SELECT id FROM hit GROUP BY id
    ORDER BY sum(ln(1 + (SELECT max(entries) FROM hit)::float / entries)) DESC, id LIMIT %s"""


def terms_of(text: str, language: str) -> str:
    terms = [term for term in keywords(text, language) if len(term) <= _LONGEST_TERM]
    if len(terms) > _MOST_TERMS:
        kept = set(list(dict.fromkeys(terms))[:_MOST_TERMS])
        terms = [term for term in terms if term in kept]
    return " ".join(terms)


def query_stems(text: str, language: str = "") -> list[Stems]:
    """A word's stem depends on the language of the entry that holds it, so each is tried."""
    found = list(dict.fromkeys(words(text)))
    stop_lists = [STOP_WORDS.get(code, ()) for code in ([language] if language else LANGUAGES)]
    telling = [word for word in found if not any(word in listed for listed in stop_lists)]
    return [
        frozenset(stem(word, code) for code in (*LANGUAGES, language or "en")) | {word}
        for word in (telling or found)[:MAX_QUERY_WORDS]
    ]


def with_all_words(entries: QuerySet[Entry], text: str) -> QuerySet[Entry]:
    stems = query_stems(text)
    if not stems:
        return entries.none()
    if connection.vendor == "sqlite":
        sql = "SELECT rowid FROM library_words WHERE library_words MATCH %s"
        wanted = " AND ".join(f"({_any_on_sqlite(word)})" for word in stems)
        return entries.filter(Q(pk__in=RawSQL(sql, [f"terms:({wanted})"])))
    wanted = " & ".join(f"({_any_on_postgresql(word)})" for word in stems)
    return entries.filter(RawSQL("words @@ %s::tsquery", [wanted], BooleanField()))


def best_documents(stems: Sequence[Stems], limit: int) -> list[int]:
    """Ids of the documents that hold the most of the rarest of these words, best first."""
    if not stems:
        return []
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            wanted = _any_on_sqlite(frozenset().union(*stems))
            cursor.execute(_BEST_ON_SQLITE, [f"kind:document AND terms:({wanted})", limit])
        else:
            cursor.execute(_BEST_ON_POSTGRESQL, [list(map(_any_on_postgresql, stems)), limit])
        return [pk for (pk,) in cursor.fetchall()]


# A term holds only letters, digits, points and commas, so quoting it needs no escapes.
def _any_on_sqlite(terms: Stems) -> str:
    return " OR ".join(f'"{term}"' for term in sorted(terms))


def _any_on_postgresql(terms: Stems) -> str:
    return " | ".join(f"'{term[:_LONGEST_TERM]}'" for term in sorted(terms))
