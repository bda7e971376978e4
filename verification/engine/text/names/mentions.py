"""Whether a text mentions a name, in any case form, short form, spelling or script."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from verification.engine.languages import LANGUAGES
from verification.engine.text.names.gazetteer import (
    Phrase,
    cue_of,
    place_names,
    places,
    roots,
)
from verification.engine.text.names.sounds import script, skeleton
from verification.engine.text.normalise import clean, normalise
from verification.engine.text.stopwords import STOP_WORDS
from verification.engine.text.terms import lexicon

_WORD = re.compile(r"\w+")
_DOTTED = re.compile(r"\b(?:\w\.){2,}")
_SILENT = re.compile(r"[aeiouy]|(.)(?=\1)")  # vowels and doubled letters
_ALIKE = 0.82  # Zelensky and Zelenskiy are; Marlow and Harlow start differently


@dataclass(frozen=True)
class Name:
    start: int
    end: int
    text: str
    kind: str  # PER, LOC or ORG
    language: str = ""  # of the text that it was found in


def missing_names(names: Sequence[Name], text: str, language: str) -> list[Name]:
    """Those of a claim's names that the text, which is in `language`, does not mention.

    A name that might be there in translation is not reported.
    """
    if not names:
        return []
    searched = _Text(text, language)
    return [name for name in names if not _mentioned(name, searched)]


class _Text:
    def __init__(self, text: str, language: str) -> None:
        self.language = language
        self.text = _DOTTED.sub(lambda letters: letters[0].replace(".", "") + " ", clean(text))
        self.tokens = list(_WORD.finditer(self.text))
        self.words = [normalise(token[0]) for token in self.tokens]
        self.stop_words = STOP_WORDS.get(language, frozenset())

    @cached_property
    def roots(self) -> list[frozenset[str]]:
        return [roots(word, self.language) for word in self.words]

    @cached_property
    def sounds(self) -> set[str]:
        forms = {form for found in self.roots for form in found}
        pairs = {a + b for a, b in zip(self.words, self.words[1:], strict=False)}
        return set(map(skeleton, forms | pairs))

    @cached_property
    def acronyms(self) -> set[str]:
        return {w for w, token in zip(self.words, self.tokens, strict=True) if token[0].isupper()}

    @cached_property
    def initials(self) -> str:
        """First letters, with a gap for each ordinary word: "World Health Organization" is who."""
        return "".join(
            word[:1] if token[0][0].isupper() else " "
            for word, token in zip(self.words, self.tokens, strict=True)
            if word not in self.stop_words or token[0][0].isupper()
        )

    def positions(self, word: str) -> list[int]:
        own = roots(word, self.language)
        return [at for at, found in enumerate(self.roots) if own & found]

    def has_phrase(self, phrase: Phrase) -> bool:
        if len(phrase) == 1 and len(phrase[0]) <= 2:  # US is not us
            return phrase[0] in self.acronyms
        return all(self.positions(word) for word in phrase)

    def is_other_name(self, at: int, beside: int) -> bool:
        """Whether the word at `at` is a name, joined to the one at `beside`."""
        if not 0 <= at < len(self.tokens):
            return False
        left, right = (self.tokens[index] for index in sorted((at, beside)))
        token, word = self.tokens[at], self.words[at]
        opens = not self.text[max(token.start() - 2, 0) : token.start()].strip(' .!?:"“\n')
        return (
            self.text[left.end() : right.start()] == " "
            and token[0].istitle()
            and len(word) > 1
            and word not in self.stop_words
            and cue_of(word, self.language) in ("", "compass")
            and (not opens or cue_of(word, self.language) == "compass")
        )


def _mentioned(name: Name, text: _Text) -> bool:
    own = _Text(name.text, name.language or text.language)
    words = [word for word in own.words if word not in own.stop_words or word in own.acronyms]
    if not words:
        return True
    if (code := _place_code(own)) and text.language in LANGUAGES:
        return any(map(text.has_phrase, [*place_names(text.language).get(code, ()), tuple(words)]))
    distinctive = [word for word in words if len(word) > 1 and not cue_of(word, own.language)]
    if own.language != text.language or not any(script(w) == script(words[0]) for w in text.words):
        return _transliterated(name.kind, distinctive, text)
    initials = "".join(word[0] for word in words)
    if (len(words) > 1 and initials in text.acronyms) or "".join(own.words) in text.words:
        return True
    if own.acronyms == set(words) and len(words) == 1 and words[0] in text.initials:
        return True
    compass = [word for word in words if cue_of(word, own.language) == "compass"]
    if name.kind == "LOC" and not all(map(text.positions, compass)):
        return False
    return _spelled(distinctive or words, text)


def _place_code(own: _Text) -> str | None:
    known = places(own.language)
    first, *rest = own.words
    forms = [(form, *rest) for form in lexicon(own.language).bare_forms(first)]
    return next((known[form] for form in forms if form in known), None)


def _spelled(words: list[str], text: _Text) -> bool:
    """Half of a name will do (Obama), unless it is part of another there (Michelle Obama)."""
    found = [text.positions(word) or _respelled(word, text) for word in words]
    if all(found):
        return True
    if len(words) != 2:
        return 2 * sum(map(bool, found)) >= len(words) or bool(found[-1])
    kept = 0 if found[0] else 1
    side = 1 if kept == 0 else -1
    return any(not text.is_other_name(at + side, at) for at in found[kept])


def _respelled(word: str, text: _Text) -> list[int]:
    """Where the word is, in another transliteration or split in two: Muhammad, عبد الله."""
    if len(word) < 5:
        return []
    sound, consonants = skeleton(word), _SILENT.sub("", word)
    return [
        at
        for at, other in enumerate(text.words)
        if other[:1] == word[0]
        and (
            "".join(text.words[at : at + 2]) == word
            or (len(sound) >= 4 and skeleton(other) == sound)
            or (len(consonants) >= 3 and _SILENT.sub("", other) == consonants)
            or (len(other) < 2 * len(word) and SequenceMatcher(None, word, other).ratio() >= _ALIKE)
        )
    ]


def _transliterated(kind: str, words: list[str], text: _Text) -> bool:
    """People's names and one-word places keep their sound. Others may have been translated."""
    sounds = [skeleton(word) for word in words]
    if kind == "ORG" or (kind == "LOC" and len(words) != 1) or text.language not in LANGUAGES:
        return True
    if not sounds or max(map(len, sounds)) < 3:
        return True
    return any(_sounds_like(sound, found) for sound in sounds for found in text.sounds if sound)


def _sounds_like(sound: str, found: str) -> bool:
    """Equal, or for a longer name, one consonant apart."""
    if sound == found or min(len(sound), len(found)) < 3 or max(len(sound), len(found)) < 4:
        return sound == found
    return sound[0] == found[0] and SequenceMatcher(None, sound, found).ratio() >= 0.75
