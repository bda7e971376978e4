"""Which language a text is in."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from verification.engine.languages import LANGUAGES, in_any_language, in_language, tables
from verification.engine.text.english import english_tags
from verification.engine.text.normalise import clean

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

_SAMPLE = 1500  # characters; more changes nothing
_SHORT = 15  # words; in a longer text, the names are outweighed
_NOISE = re.compile(r"https?://\S+|www\.\S+|@\w+")
_SCRIPTS = {
    "latin": re.compile("[a-zß-ɏ]+"),
    "arabic": re.compile("[ء-يٮ-ۓ]+"),
    "greek": re.compile("[Ά-ώἀ-ῼ]+"),
    "other": re.compile("[Ѐ-ףऀ-ᳯぁ-힣]{1,6}"),
}
_SCRIPT_OF = {code: tables(code)["script"]["name"] for code in LANGUAGES}
_VARIETIES = {
    variety: code for code in LANGUAGES for variety in in_language(code, "detection", "varieties")
}
_WORDS_A_MARK = 12
# The lead in log-likelihood, for each root of a byte, that an unfavoured language needs.
_MARGIN = 1.3
_NEIGHBOUR = 0.4  # what French gains, likewise, over Walloon or Luxembourgish
_NAMES = 0.3  # the weight that a short text has with its names
_ALL_ENGLISH = 2.0  # what English gains, likewise, when every word is in its word list


def detect_language(text: str, favoured: Sequence[str] = LANGUAGES) -> str:
    """The text's ISO 639 code. A close call, or a text without words, goes to a favoured one."""
    written = _NOISE.sub(" ", clean(text[: 4 * _SAMPLE]))[:_SAMPLE]
    sample = written.lower()
    found = {script: letters.findall(sample) for script, letters in _SCRIPTS.items()}
    # Latin names turn up in every language, so another script needs only a third of the words.
    script = max(found, key=lambda name: len(found[name]) * (1 if name == "latin" else 2))
    if not found[script]:
        return favoured[0] if favoured else LANGUAGES[0]
    if script != "latin":
        sample = _SCRIPTS["latin"].sub("", sample)
    is_short = script == "latin" and len(found[script]) <= _SHORT
    plain = _without_names(written) if is_short else sample
    return _evident(plain.lower(), script) or _likeliest(plain, sample, script, favoured)


def _without_names(text: str) -> str:
    """A name is in the language of its bearer: "Angela Merkel visited Kiev" is not German."""
    words = re.findall(r"[¿¡]|[^\W\d_]+(?:['’][^\W\d_]+)?", text)
    if any(word.islower() and len(word) > 1 for word in words):
        kept = [word for word in words if not word[0].isupper()]
        opens_alone = words[0].istitle() and words[1].islower()
        return " ".join(
            [words[0], *kept] if opens_alone and words[0] not in english_tags() else kept
        )
    # Capitals say nothing in a headline, but the word list knows many names.
    kept = [w for w in words if _is_english(w.lower()) or w.title() not in english_tags()]
    return " ".join(kept) or text


def _evident(sample: str, script: str) -> str | None:
    """Most texts give themselves away, which saves the second that the full model takes to load."""
    count = len(_SCRIPTS[script].findall(sample))
    marked = [
        code
        for code in LANGUAGES
        if _SCRIPT_OF[code] == script
        and _WORDS_A_MARK * len(_signs(code, "marks").findall(sample)) >= max(count, 1)
    ]
    if len(marked) != 1 or _signs(marked[0], "foreign").search(sample):
        return None
    return marked[0]


def _likeliest(plain: str, whole: str, script: str, favoured: Sequence[str]) -> str:
    size = len(plain.encode()) ** 0.5
    scores = _scores(plain.lower())
    if plain != whole:  # German gives its nouns capitals too
        scores = {
            code: (1 - _NAMES) * scores[code] + _NAMES * score
            for code, score in _scores(whole).items()
        }
    for language in in_any_language("detection", "neighbours"):
        scores[language] += _NEIGHBOUR * size * (language not in favoured)
    for language in favoured:
        if language in scores and _SCRIPT_OF.get(language, script) == script:
            scores[language] += _MARGIN * size
    small = [word for word in re.findall(r"[^\W\d_]+", plain) if word.islower()] or plain.split()
    if script == "latin" and all(_is_english(word.lower()) for word in small):
        scores["en"] += _ALL_ENGLISH * size
    return max(scores, key=scores.__getitem__)


def _scores(sample: str) -> dict[str, float]:
    worst_first = reversed(identifier().rank(f" {sample} "))
    return {_VARIETIES.get(found, found): score for found, score in worst_first}


def _is_english(word: str) -> bool:
    return english_tags().get(word, "FW") != "FW"


@cache
def _signs(language: str, kind: str) -> re.Pattern[str]:
    return re.compile("|".join(in_language(language, "detection", kind)) or "(?!)")


@cache
def identifier() -> "LanguageIdentifier":
    """The full model. A process that will run checks asks for it early, as it is slow to load."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
