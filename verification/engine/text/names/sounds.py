"""A rough spelling of how a word sounds, which survives a change of script: Silwan, سلوان."""

import re
from functools import lru_cache

from verification.engine.languages import LANGUAGES, in_any_language, tables

_SOUNDS = {
    letters: sound for sound in tables("en")["sound"] for letters in in_any_language("sound", sound)
}
_PIECE = re.compile("|".join(sorted(_SOUNDS, key=len, reverse=True)))
_SCRIPTS = {
    found["name"]: range(found["start"], found["end"])
    for found in (tables(name)["script"] for name in (*LANGUAGES, "any"))
}
KNOWN_SCRIPTS = {tables(code)["script"]["name"]: tables(code)["script"] for code in LANGUAGES}


@lru_cache(maxsize=50_000)
def skeleton(word: str) -> str:
    """The consonants of a normalised word."""
    sounds = "".join(_SOUNDS[piece] for piece in _PIECE.findall(word))
    return re.sub(r"(.)\1+", r"\1", sounds)


def script(word: str) -> str:
    """The script of a normalised word; empty for one whose sounds are not known here."""
    first = ord(word[:1] or " ")
    return next((name for name, points in _SCRIPTS.items() if first in points), "")


def lacks(word: str, feature: str) -> bool:
    """Whether a word is in a language's script that has no `vowels` or no `capitals`."""
    return not KNOWN_SCRIPTS.get(script(word), {}).get(feature, True)
