"""Pages that are made up on the spot from whatever was searched for."""

import re
from collections.abc import Sequence
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from verification.engine.languages import in_any_language
from verification.engine.retrieval.results import Article
from verification.engine.text.words import words

_SEARCH_FIELDS = frozenset("q s k query search keyword keywords term text searchword".split())  # noqa: SIM905
_SEARCH_PATH = re.compile(f"/(?:{'|'.join(in_any_language('page', 'search_path'))})/(.+)", re.I)
_LONGEST_ECHO = 3000  # characters
_LEAST_NEW_WORDS = 12


def echoes_query(article: Article, url: str, queries: Sequence[str]) -> bool:
    """Whether a page was handed the query in its address, or says next to nothing else."""
    asked = {word for query in queries for word in words(query)}
    parts = urlsplit(url)
    handed = [value for key, value in parse_qsl(parts.query) if key.lower() in _SEARCH_FIELDS]
    handed += _SEARCH_PATH.findall(unquote_plus(parts.path))
    for given in map(words, handed):
        if len(given) >= 3 and sum(word in asked for word in given) >= 0.7 * len(given):
            return True
    if len(article.text) > _LONGEST_ECHO:
        return False
    said = " ".join(words(article.text))
    repeats = max(said.count(" ".join(query)) if query else 0 for query in map(words, queries))
    new = len(set(said.split()) - asked)
    # One mention is a news flash. Padding between several is a page made for the search engine.
    return repeats > 0 and new < (_LEAST_NEW_WORDS * repeats if repeats > 1 else 3)
