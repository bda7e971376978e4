"""Fill in "he", "we" and "last year", so that a statement can be checked without its text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache

from babel.dates import format_date, format_skeleton

from verification.engine.claims.cues import Folded, pattern
from verification.engine.claims.english_grammar import past, tags_of, third_person
from verification.engine.claims.repairs import capitalised, masked
from verification.engine.languages import LANGUAGES, in_language
from verification.engine.text.normalise import normalise

_ARROW = " => "
_GAP = re.compile(r"\{(\w+)\}")
_NOT_PRESENT = ("VBD", "VBN", "MD", "RB", "IN")
_ADDRESS = re.compile(r" ?[(\[<]?https?://[^\s)\]>]*[^\s)\]>.,;،۔][)\]>]?")


def filled_in(
    words: str, language: str, speaker: str = "", person: str = "", day: date | None = None
) -> str:
    """`person` is whom "he" means. Quotations stay word for word, and so does what is unknown."""
    words = bare = _ADDRESS.sub("", words).strip()
    known = {"speaker": speaker, "person": person, **(_times(day, language) if day else {})}
    for name in ("filler", "person", "speaker", "time"):
        plain = normalise(words)
        is_needed = any(rule.search(plain) for rule, _ in _rules(name, language))
        if is_needed and known.get(name, True):
            words = _apply(name, words, language, known)
    return words if words == bare else capitalised(words)


def needs_person(words: str, language: str) -> bool:
    plain = normalise(masked(words))
    return any(rule.search(plain) for rule, _ in _rules("person", language))


def _apply(name: str, words: str, language: str, known: Mapping[str, str]) -> str:
    """The earliest match wins, and of two there, the rule that is listed first.

    A name is filled in once, since a later "he" or "our" then refers to it.
    """
    # An acronym such as US is no pronoun.
    folded = Folded(re.sub(r"\b[A-Z]{2,}\b(?<!\bWE)", lambda m: "x" * len(m[0]), masked(words)))
    matches = [
        (match, template)
        for rule, template in _rules(name, language)
        for match in rule.finditer(folded.plain)
    ]
    pieces, done = [], 0
    for match, template in sorted(matches, key=lambda pair: pair[0].start()):
        start, end = folded.span(match)
        if start >= done and (text := _expand(template, words, folded, match, known)):
            pieces += [words[done:start], text]
            done = end
            if name in known:
                break
    return "".join([*pieces, words[done:]])


def _expand(
    template: str, words: str, folded: Folded, match: re.Match[str], known: Mapping[str, str]
) -> str | None:
    values = dict(known)
    for n in range(match.re.groups + 1):
        group = words[slice(*folded.span(match, n))]
        # It may no longer open the sentence, which gets its capital at the end.
        opens = n and match.start(n) == 0 and not group[1:].isupper()
        values[str(n)] = group.lower() if opens else group
    if "{verb}" in template:
        values["verb"] = _agreeing(group)
    if not values.keys() >= {*_GAP.findall(template)}:
        return None
    return _GAP.sub(lambda gap: values[gap[1]], template)


def _agreeing(word: str) -> str:
    """The verb of "we hold" becomes "holds". That of "we cut" may be past, and so it stays."""
    is_present = past(word) not in (None, word) and tags_of(["we", word])[1] not in _NOT_PRESENT
    return third_person(word) if is_present else word


@lru_cache(maxsize=32)
def _rules(name: str, language: str) -> Sequence[tuple[re.Pattern[str], str]]:
    def parsed() -> Iterator[tuple[re.Pattern[str], str]]:
        for rule in in_language(language, "reference", name):
            found, _, template = rule.partition(_ARROW)
            yield pattern(rf"(?<!\w)(?:{normalise(found)})(?!\w)", language), template

    return list(parsed())


@lru_cache(maxsize=32)
def _times(day: date, language: str) -> dict[str, str]:
    if language not in LANGUAGES:
        return {}
    last_month = day.replace(day=1) - timedelta(days=1)
    return {
        "last_year": str(day.year - 1),
        "this_year": str(day.year),
        "next_year": str(day.year + 1),
        "last_month": format_skeleton("yMMMM", last_month, locale=language),
        "this_month": format_skeleton("yMMMM", day, locale=language),
        "yesterday": format_date(day - timedelta(days=1), "long", locale=language),
    }
