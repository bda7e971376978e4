"""Which language a text is in."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from verification.engine.languages import LANGUAGES
from verification.engine.text.normalise import clean

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

_SAMPLE = 1500  # characters; more changes nothing
_NOISE = re.compile(r"https?://\S+|www\.\S+|@\w+")
_SCRIPTS = {
    "latin": re.compile("[a-zß-ɏ]+"),
    "arabic": re.compile("[ء-يٮ-ۓ]+"),
    "greek": re.compile("[Ά-ώἀ-ῼ]+"),
    "other": re.compile("[Ѐ-ףऀ-ᳯぁ-힣]{1,6}"),
}
_SCRIPT_OF = {"en": "latin", "es": "latin", "ar": "arabic", "ur": "arabic", "el": "greek"}
# Words and letters that a language uses all the time, and its neighbours in script do not.
_MARKS = {
    "en": re.compile(r"\b(?:the|and|with|that|from|have|been|were|this|which|said|its|their)\b"),
    "es": re.compile(r"[¿¡]|ción\b|\b(?:y|los|las|fue|según|también|años|millones|hay|muy)\b"),
    "ur": re.compile("[ٹڈڑںےہ]"),
    "ar": re.compile(r"ة\b|\b(?:في|على|إلى|أن|التي|الذي)\b"),
}
_NOT_ARABIC = re.compile("[پچژگکیٹڈڑںےہ]")
_NOT_ENGLISH_OR_SPANISH = re.compile("[ß-àâ-èê-ìî-ðòô-ùû-ɏ]")
# The lead in log-likelihood, for each root of a byte, that an unfavoured language needs.
_MARGIN = 1.3


def detect_language(text: str, favoured: Sequence[str] = LANGUAGES) -> str:
    """The text's ISO 639 code. A close call, or a text without words, goes to a favoured one."""
    sample = _NOISE.sub(" ", clean(text[: 4 * _SAMPLE]).lower())[:_SAMPLE]
    found = {script: letters.findall(sample) for script, letters in _SCRIPTS.items()}
    # Latin names turn up in every language, so another script needs only a third of the words.
    script = max(found, key=lambda name: len(found[name]) * (1 if name == "latin" else 2))
    if not found[script]:
        return favoured[0] if favoured else LANGUAGES[0]
    if script != "latin":
        sample = _SCRIPTS["latin"].sub("", sample)
    return _evident(sample, script, len(found[script])) or _likeliest(sample, script, favoured)


def _evident(sample: str, script: str, word_count: int) -> str | None:
    """Most texts give themselves away, which saves the second that the full model takes to load."""
    if script == "greek":
        return "el"
    if script == "latin" and _NOT_ENGLISH_OR_SPANISH.search(sample):
        return None
    marked = [
        language
        for language, marks in _MARKS.items()
        if _SCRIPT_OF[language] == script and 12 * len(marks.findall(sample)) >= word_count
    ]
    if len(marked) != 1 or (marked == ["ar"] and _NOT_ARABIC.search(sample)):
        return None
    return marked[0]


def _likeliest(sample: str, script: str, favoured: Sequence[str]) -> str:
    margin = _MARGIN * len(sample.encode()) ** 0.5
    scores: dict[str, float] = dict(_identifier().rank(sample))
    for language in favoured:
        if language in scores and _SCRIPT_OF.get(language, script) == script:
            scores[language] += margin
    best = max(scores, key=scores.__getitem__)
    return "ar" if best in ("ary", "arz") else best  # Moroccan and Egyptian Arabic


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
