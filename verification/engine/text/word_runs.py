"""Runs of consecutive words, by which a copy or a quotation of a text is recognised."""

from collections.abc import Hashable, Iterator, Sequence, Set

Run = tuple[str, ...]


def word_runs(words: Sequence[str], length: int = 5) -> Iterator[Run]:
    """Every `length` words in a row, in order. A shorter text has none."""
    return zip(*(words[start:] for start in range(length)), strict=False)


def shared_part(one: Set[Hashable], other: Set[Hashable]) -> float:
    """The share of the shorter text's runs that the longer one has too."""
    return len(one & other) / max(1, min(len(one), len(other)))
