"""A text as a row of terms: its words and phrases, each with what the lexicons say about it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from verification.engine.languages import listed, tables
from verification.engine.text.normalise import normalise
from verification.engine.text.words import stem

_MARKS = "\u0300-\u036f\u0610-\u061a\u064b-\u065f\u0670\u0900-\u0963\u200c\u200d\xad"
_TOKEN = re.compile(
    r"\d{1,3}(?:[ \xa0\u202f\u2009]\d{3}){1,4}(?!\d)(?:[.,]\d+)?"  # 2 500 000
    r"|\d+(?:[.,٫٬،]\d+)*"
    rf"|[^\W\d_](?:[^\W\d_]|[{_MARKS}])*(?:['’]t\b)?"
    r"|[^\s\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
_TERM_TABLES = (
    *("number", "fraction", "scale", "share", "unit", "bound", "bound_after", "role", "rate"),
    *("month", "period", "direction", "event", "subgroup", "grammar"),
)
_NO_TAGS: Mapping[str, str] = {}


class Term(NamedTuple):
    """`tags` maps each lexicon table that lists the term to its key there, as in month: 5."""

    start: int
    end: int
    word: str  # normalised
    tags: Mapping[str, str] = _NO_TAGS


NOTHING = Term(-1, -1, "")


@dataclass(frozen=True)
class Lexicon:
    language: str
    phrases: Mapping[tuple[str, ...], Mapping[str, str]]
    longest: Mapping[str, int]  # the most words in a phrase that starts with this one
    things: Mapping[str, str]  # by stem
    decimal_mark: str = ""
    either_mark: bool = False
    units_first: bool = False
    postpositions: bool = False
    clitics: Sequence[str] = ()

    def bare_forms(self, word: str) -> list[str]:
        """A normalised word, then what is left of it without each clitic that it may have."""
        clitics = (clitic for clitic in self.clitics if word.startswith(clitic))
        return [word, *(word[len(clitic) :] for clitic in clitics if len(word) - len(clitic) >= 3)]

    def thing(self, word: str) -> str:
        """What a normalised word counts or measures, if that is listed."""
        stems = (stem(form, self.language) for form in self.bare_forms(word))
        return next((self.things[found] for found in stems if found in self.things), "")


def at(terms: Sequence[Term], index: int) -> Term:
    """The term there, or an empty one beyond either end."""
    return terms[index] if 0 <= index < len(terms) else NOTHING


@lru_cache(maxsize=32)
def lexicon(language: str) -> Lexicon:
    """A language without a file of its own gets the signs that all languages share."""
    own = tables(language)
    phrases: dict[tuple[str, ...], dict[str, str]] = {}
    for table, entries in [*tables("any").items(), *own.items()]:
        if table not in _TERM_TABLES:
            continue
        for key, entry in entries.items():
            for phrase in listed(entry):
                tags = phrases.setdefault(tuple(map(_fold, _TOKEN.findall(phrase))), {})
                tags[key if table == "grammar" else table] = key
    return Lexicon(
        language,
        phrases,
        longest={phrase[0]: len(phrase) for phrase in sorted(phrases, key=len)},
        things={
            stem(normalise(word), language): thing
            for thing, entry in own.get("thing", {}).items()
            for word in listed(entry)
        },
        **own.get("writing", {}),
    )


def read_terms(text: str, language: str) -> list[Term]:
    """Every word, number and sign. The longest phrase that the lexicon lists is one term."""
    known = lexicon(language)
    tokens = list(_TOKEN.finditer(text))
    folded = [_fold(token[0]) for token in tokens]
    terms, index = [], 0
    while index < len(tokens):
        length, tags = _longest_phrase(folded, index, known)
        word = " ".join(folded[index : index + length])
        terms.append(Term(tokens[index].start(), tokens[index + length - 1].end(), word, tags))
        index += length
    return terms


def _longest_phrase(folded: list[str], index: int, known: Lexicon) -> tuple[int, Mapping[str, str]]:
    word = folded[index]
    for clitic in ("", *known.clitics):
        if word.startswith(clitic) and (bare := word[len(clitic) :]) in known.longest:
            for length in range(min(known.longest[bare], len(folded) - index), 0, -1):
                if tags := known.phrases.get((bare, *folded[index + 1 : index + length])):
                    return length, {**tags, "clitic": clitic} if clitic else tags
    return 1, _NO_TAGS


_fold = lru_cache(maxsize=50_000)(normalise)
