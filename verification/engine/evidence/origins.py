"""Group pages into origins: one site, or one text however many sites carry it."""

from collections.abc import Sequence
from itertools import combinations

from verification.engine.retrieval.results import Page
from verification.engine.retrieval.urls import site_of
from verification.engine.text.word_runs import shared_part, word_runs
from verification.engine.text.words import words

_RUN = 4  # words in a row
_OPENING = 4000  # characters; copies are trimmed from the end
_COPIED = 0.5  # of the shorter text's runs
_FEWEST_RUNS = 12  # a shorter text, such as a quoted rumour, is a copy only of its equal


Fingerprint = frozenset[int]  # hashes, which hold only within one process


def fingerprint(text: str) -> Fingerprint:
    found = words(text[:_OPENING])
    return frozenset(map(hash, word_runs(found, _RUN))) or frozenset([hash(tuple(found))])


def is_copy(one: Fingerprint, other: Fingerprint) -> bool:
    long_enough = min(len(one), len(other)) >= _FEWEST_RUNS
    return one == other or (long_enough and shared_part(one, other) >= _COPIED)


def number_origins(pages: Sequence[Page], fingerprints: Sequence[Fingerprint]) -> list[int]:
    """Each page's origin, numbered from 1 in order of first appearance."""
    sites = [_sites(page) for page in pages]
    origins = list(range(len(pages)))
    for one, other in combinations(range(len(pages)), 2):
        if origins[one] != origins[other] and (
            sites[one] & sites[other] or is_copy(fingerprints[one], fingerprints[other])
        ):
            kept, merged = sorted((origins[one], origins[other]))
            origins = [kept if origin == merged else origin for origin in origins]
    numbers = {origin: number for number, origin in enumerate(dict.fromkeys(origins), 1)}
    return [numbers[origin] for origin in origins]


def _sites(page: Page) -> set[str]:
    """Where it was found, and where it says that the original is."""
    urls = (page.url, page.article.canonical_url if page.url and page.article else None)
    return {site_of(url) for url in urls if url and "://" in url} - {""}
