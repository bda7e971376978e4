"""Words that say nothing about a subject. Negations and numbers do, so they are not here."""

import re

from verification.engine.languages import LANGUAGES, in_language
from verification.engine.text.normalise import normalise


def word_set(listed: str) -> frozenset[str]:
    """The normalised words of a list that is written with spaces between them."""
    return frozenset(normalise(listed).split())


STOP_WORDS = {code: word_set(" ".join(in_language(code, "words", "stop"))) for code in LANGUAGES}


def lacks_common_words(text: str) -> bool:
    """Prose in one of the desk's languages never does."""
    written = re.findall(r"[^\W\d_]{2,}", normalise(text))
    counts = (sum(word in stop for word in written) for stop in STOP_WORDS.values())
    return 10 * max(counts) <= len(written)
