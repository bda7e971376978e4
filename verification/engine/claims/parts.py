"""The statements of a claim that can be checked one by one."""

from verification.engine.claims.cues import cue
from verification.engine.claims.speech import attribution
from verification.engine.text.normalise import normalise
from verification.engine.text.sentences import split_sentences


def split_parts(text: str, language: str) -> tuple[str, ...]:
    """Each statement, worded to stand alone. A claim of one part gives none."""
    parts = tuple(text[start:end] for start, end in split_sentences(text, language))
    leaning = any(cue("leans", language).match(normalise(part)) for part in parts)
    return () if len(parts) < 2 or leaning or attribution(text, language) else parts
