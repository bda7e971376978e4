"""Words that say nothing about a subject. Negations and numbers do, so they are not here."""

from verification.engine.languages import LANGUAGES, in_language
from verification.engine.text.normalise import normalise


def word_set(listed: str) -> frozenset[str]:
    """The normalised words of a list that is written with spaces between them."""
    return frozenset(normalise(listed).split())


STOP_WORDS = {code: word_set(" ".join(in_language(code, "words", "stop"))) for code in LANGUAGES}
