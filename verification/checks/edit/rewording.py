"""Whether a claim still asks what it asked before it was reworded.

Words alone cannot tell a synonym from an opposite, nor a corrected spelling from another name.
So a wording counts as the same only if it adds words or drops some, and replaces none.
"""

import re
from collections import Counter
from itertools import accumulate

from verification.engine.evidence.cues import Cue, count_cues
from verification.engine.text.normalise import normalise
from verification.engine.text.terms import read_terms
from verification.engine.text.words import words

_TURNING: tuple[Cue, ...] = ("negation", "denial", "hedge")
_MEASURING = {"number", "fraction", "scale", "share", "bound", "month", "period"}
_THOUSANDS = re.compile(r"(?<=\d)[.,](?=\d{3}\b)")
_MINUS = re.compile(r"(?<!\w)-\d|-[⁰¹²³⁴-⁹]")


def asks_the_same(before: str, after: str, language: str) -> bool:
    old, new = (words(_plain(text)) for text in (before, after))
    lost, gained = Counter(old) - Counter(new), Counter(new) - Counter(old)
    return (
        (old == new or bool(lost) != bool(gained))
        and not _swaps_roles(old, new)
        and _marks(before, language) == _marks(after, language)
    )


def _plain(text: str) -> str:
    return _THOUSANDS.sub("", normalise(text))


def _marks(text: str, language: str) -> list[object]:
    """What turns a claim into another merely by being added or dropped."""
    plain = _plain(text)
    figures = [
        term.word
        for term in read_terms(plain, language)
        if term.word[0].isdigit() or (term.tags.keys() & _MEASURING and "weak" not in term.tags)
    ]
    minuses = len(_MINUS.findall(plain))
    return [sorted(figures), minuses, *(count_cues(cue, plain, language) for cue in _TURNING)]


def _swaps_roles(old: list[str], new: list[str]) -> bool:
    """Whether three words stand in reverse, as in "Ana sued Bo" and "Bo sued Ana"."""
    places = [old.index(word) for word in new if old.count(word) == new.count(word) == 1]
    latest_before = accumulate(places, max)
    earliest_after = reversed([*accumulate(reversed(places), min)])
    return any(a > b > c for a, b, c in zip(latest_before, places, earliest_after, strict=True))
