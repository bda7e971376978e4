"""Find the words by which a text denies, hedges or merely passes on what it mentions."""

import re
from functools import cache, lru_cache
from typing import Literal

from verification.engine.languages import tables
from verification.engine.text.normalise import normalise

Cue = Literal[
    "denial",
    "unproven",
    "rumour",
    "allegation",
    "accusation",
    "leaning",
    "hedge",
    "negation",
    "saying",
    "confirmation",
    "open",
    "yes",
    "no",
    "praise",
    "blame",
]

_QUESTION = re.compile(r"""[?؟;\u037e][\s"'»”’)]*$""")
_QUOTE = re.compile(r'["“«]([^"“”«»\n]{10,600})["”»]')
_QUOTED_WORDS = 5
_LONGEST_QUESTION = 200  # characters; anything longer is a report that ends in a question


@lru_cache(maxsize=2048)  # a check asks about the same passages again and again
def count_cues(cue: Cue, plain: str, language: str) -> int:
    """`plain` has been through `normalise`."""
    return len(_pattern(cue, language).findall(plain))


def opens_with(cue: Cue, plain: str, language: str) -> bool:
    """Whether the text starts with this cue as a word on its own, as in "No, it has not"."""
    found = _pattern(cue, language).match(plain)
    return bool(found and plain[found.end() : found.end() + 1] in ",.!:;")


def is_question(sentence: str, language: str) -> bool:
    ending = _QUESTION.search(sentence[-8:])
    return bool(ending and ending[0][0] in _lists(language).get("question_marks", "?؟"))


def is_closed_question(sentence: str, language: str) -> bool:
    """Whether it asks for a yes or a no. Such a question asserts nothing that it mentions."""
    if len(sentence) > _LONGEST_QUESTION or not is_question(sentence, language):
        return False
    return not count_cues("open", " ".join(normalise(sentence).split()[:3]), language)


def count_quotes(text: str) -> int:
    return sum(len(quoted.split()) >= _QUOTED_WORDS for quoted in _QUOTE.findall(text))


def _lists(language: str) -> dict[str, str]:
    lists: dict[str, str] = tables(language).get("evidence", {})
    return lists


@cache
def _pattern(cue: Cue, language: str) -> re.Pattern[str]:
    listed = _lists(language).get(cue)
    if not listed:
        return re.compile("(?!)")
    entries = sorted((normalise(entry) for entry in listed.split(",")), key=len, reverse=True)
    choices = "|".join(re.escape(entry).replace(r"\*", r"\w*") for entry in entries)
    return re.compile(rf"\b{_lists(language).get('prefixes', '')}(?:{choices})\b")
