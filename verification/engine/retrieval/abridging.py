"""Cut a very long search result, such as a book, down to what bears on a claim.

A few such pages hold most of the words that a search finds, and would take most of a check's time.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

import numpy as np

from verification.engine.retrieval.link_places import links_within
from verification.engine.retrieval.results import OMISSION, Article
from verification.engine.text.normalise import normalise
from verification.engine.text.words import keywords, words

LONGEST = 40_000  # characters, or about 7,000 words
_OPENING = 8000  # says what the page is about, and is what its copies are known by
_ENDING = 2000  # a report may keep its finding for last
_BLOCK = 400
# A block goes on to the end of its line or sentence, or failing that of its word.
_SENTENCES = re.compile(
    rf".{{{_BLOCK}}}(?:.{{0,{_BLOCK * 3}}}?(?:\n|[.!?؟۔] )|\S{{0,100}} ?)|.+", re.S
)

Wording = tuple[str, str]  # a text and its language


def abridged(article: Article, wordings: Iterable[Wording]) -> Article:
    """Its opening, its ending, its tables and the best matches with what stands around them."""
    text = article.text
    if len(text) <= LONGEST or article.times:
        return article
    blocks, tables = _blocks(text)
    ends = np.array([*accumulate(map(len, blocks))])
    sizes = np.diff(ends, prepend=0)
    kept = (ends - sizes < _OPENING) | (ends > len(text) - _ENDING)
    matches = _matches(blocks, wordings)
    for at in np.argsort(-matches, kind="stable"):
        if not matches[at] or sizes[kept & ~tables].sum() >= LONGEST - 3 * _BLOCK:
            break
        kept[max(at - 1, 0) : at + 2] = True
    # With some of its rows gone, a table could seem to answer a question that it leaves open.
    kept |= tables | np.roll(tables, -1)  # each with its lead-in
    if kept.all():
        return article
    runs = groupby(range(len(blocks)), key=lambda at: bool(kept[at]))
    parts = ("".join(blocks[at] for at in run).strip() if keep else OMISSION for keep, run in runs)
    short = "\n".join(parts)
    return replace(article, text=short, links=tuple(links_within(article, short)), abridged=True)


def _blocks(text: str) -> tuple[list[str], np.ndarray]:
    """They add up to the text. With them comes which of them are tables."""
    found: list[tuple[str, bool]] = []
    for in_rows, run in groupby(text.splitlines(keepends=True), key=lambda line: " | " in line):
        lines = list(run)
        if in_rows and len(lines) > 1:
            found.append(("".join(lines), True))
        else:
            found += [(block, False) for block in _SENTENCES.findall("".join(lines))]
    return [block for block, _ in found], np.array([is_table for _, is_table in found])


def _matches(blocks: Sequence[str], wordings: Iterable[Wording]) -> np.ndarray:
    """Rarer words count for more. Looking for letters spares the page from being stemmed."""
    sought = {
        stem if stem in word else word[:-1]  # the stem of "city" is "citi"
        for text, language in wordings
        for word in words(text)
        for stem in keywords(word, language)
    }
    plain = [normalise(block) for block in blocks]
    matches = np.zeros(len(blocks))
    for letters in sorted(sought):
        having = np.array([letters in block for block in plain])
        matches += having * np.log(1 + len(blocks) / (1 + having.sum()))
    return matches
