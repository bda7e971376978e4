"""The language files' signs of a kind of claim, as patterns for normalised text."""

import re
from functools import lru_cache

from verification.engine.languages import in_language
from verification.engine.text.normalise import normalise

_NEVER = "(?!)"


@lru_cache(maxsize=1024)
def cue(name: str, language: str) -> re.Pattern[str]:
    """`name` is a key of the table `claim`, or "table.key". A missing one matches nothing."""
    table, _, key = name.rpartition(".")
    choices = "|".join(map(normalise, in_language(language, table or "claim", key))) or _NEVER
    return re.compile(rf"\b(?:{choices})\b")


def has_cue(name: str, text: str, language: str) -> bool:
    return bool(cue(name, language).search(normalise(text)))


def is_cue(name: str, text: str, language: str) -> bool:
    return bool(cue(name, language).fullmatch(normalise(text)))


@lru_cache(maxsize=1024)
def pattern(template: str, language: str) -> re.Pattern[str]:
    """A regular expression in which each <name> stands for that cue."""
    return re.compile(
        re.sub(r"(?<!\?P)<([a-z_.]+)>", lambda name: cue(name[1], language).pattern, template)
    )


class Folded:
    """A text in normalised form, from which the words can be cut as they were written."""

    def __init__(self, text: str) -> None:
        pieces = [" " if character.isspace() else normalise(character) for character in text]
        self.text, self.plain = text, "".join(pieces)
        self._origins = [at for at, piece in enumerate(pieces) for _ in piece] + [len(text)]

    def before(self, at: int) -> str:
        return self.text[: self._origins[at]]

    def after(self, at: int) -> str:
        return self.text[self._origins[at] :]

    def span(self, match: re.Match[str], name: int | str = 0) -> tuple[int, int]:
        start, end = match.span(name)
        return (self._origins[start], self._origins[end]) if start >= 0 else (0, 0)

    def group(self, match: re.Match[str], name: int | str = 0) -> str:
        return self.text[slice(*self.span(match, name))]

    def without(self, unwanted: re.Pattern[str]) -> str:
        edges = [
            self._origins[at] for match in unwanted.finditer(self.plain) for at in match.span()
        ]
        kept = zip([0, *edges[1::2]], [*edges[::2], len(self.text)], strict=True)
        return "".join(self.text[start:end] for start, end in kept)
