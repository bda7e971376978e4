"""The lexicons' signs of a kind of claim, as patterns for normalised text."""

import re
from functools import lru_cache

from verification.engine.languages import listed, tables
from verification.engine.text.normalise import normalise

_NEVER = "(?!)"


@lru_cache(maxsize=512)
def cue(name: str, language: str) -> re.Pattern[str]:
    """In a language without that sign, the pattern matches nothing."""
    entry = tables(language).get("claim", {}).get(name)
    choices = "|".join(map(normalise, listed(entry))) if entry else _NEVER
    return re.compile(rf"\b(?:{choices})\b")
