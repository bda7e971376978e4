"""Two plain forms of a text: `normalise` for matching, and `tidy` for the encoders."""

import re
import unicodedata

from verification.engine.languages import in_any_language
from verification.engine.text.conversion import Conversion

# Arabic vowel marks, Quranic and honorific signs, and the tatweel that stretches a word.
_ORNAMENTS = re.compile("[\u0610-\u061a\u0640\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06ed]")
# Latin and Greek accents, Hebrew points and the Arabic hamza. Indic vowel signs are letters.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u0653-\u0655\ufe00-\ufe0f]")
_NON_JOINER = "\u200c"
_NUMBER_SIGNS = {"٫": ".", "٬": ",", "٪": "%"}
_VARIANTS = str.maketrans(
    {pair[0]: pair[1] for pair in in_any_language("letters", "variants")}
    | dict.fromkeys("‘’ʼ`", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
)
_SHOUTED_WORDS = 3  # fewer capitalised words than this are taken for acronyms


def _tidy_character(character: str) -> str:
    category = unicodedata.category(character)
    if character in "\n\r\x0b\x0c\x85\u2028\u2029":
        return "\n"
    if character.isspace() or character == "\u200b":
        return " "
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category == "No" or character == _NON_JOINER:
        return character  # NFKC would turn 2½ into 21⁄2, and 10² into 102
    if category in ("Cc", "Cf", "Cs", "Co"):
        return ""
    plain = unicodedata.normalize("NFKC", _NUMBER_SIGNS.get(character, character))
    return _ORNAMENTS.sub("", plain)


def _fold_character(character: str) -> str:
    tidied = _tidy_character(character).replace(_NON_JOINER, "").replace("\n", " ")
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", tidied.casefold()))
    return unicodedata.normalize("NFC", bare).translate(_VARIANTS)


_tidied = Conversion(_tidy_character)
_folded = Conversion(_fold_character)


def normalise(text: str) -> str:
    """One line, without differences of case, accent, diacritic, letter variant or digit shape."""
    return single_spaced(_folded(text))


def single_spaced(text: str) -> str:
    """Its words, with one space between them. Most texts are so already, which is quick to see."""
    return text.strip() if "  " not in text and text.isprintable() else " ".join(text.split())


def any_of(table: str, key: str) -> str:
    """A regular expression for normalised text: any item of an entry, in any language."""
    return f"(?:{'|'.join(map(normalise, in_any_language(table, key)))})"


def clean(text: str) -> str:
    """The same words and lines, less invisible and ornamental characters, with Western digits."""
    composed = unicodedata.normalize("NFC", _tidied(text))
    return "\n".join(filter(None, map(single_spaced, composed.split("\n"))))


def tidy(text: str) -> str:
    """`clean`, with shouted lines in sentence case, which the encoders read far better."""
    return "\n".join(_calm(line) for line in clean(text).split("\n"))


def _calm(line: str) -> str:
    if not line.isupper():
        return line
    shouted = sum(word.isupper() for word in line.split())
    # `isupper` ignores letters without case, so Arabic that names NATO would pass it.
    if shouted < _SHOUTED_WORDS or 2 * sum(map(str.isupper, line)) < sum(map(str.isalpha, line)):
        return line
    return re.sub(r"(?:^\W*|[.!?] )\w", lambda start: start[0].title(), line.lower())
