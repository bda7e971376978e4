"""Small repairs that make a piece of a text a sentence of its own."""

import re

from verification.engine.claims.cues import is_cue
from verification.engine.languages import in_language

# An apostrophe is no quotation mark, and a quotation that is never closed runs to the end.
_QUOTATION = re.compile(
    r"[\"“”„][^\"“”„]*[\"“”]?|«[^»]*»?|(?<!\w)['‘](?=\w)(?:[^'‘’]|(?<=\w)['’](?=\w))*+['’]"
)
_LOOSE_END = " .,;:!?،؛؟۔…-–—|\u037e"


def masked(text: str) -> str:
    """The text at its own length, with each quotation blotted out, so that no rule reaches in."""
    return _QUOTATION.sub(lambda quotation: '"' * len(quotation[0]), text)


def capitalised(text: str) -> str:
    """With a capital first letter, unless the word has its own way, as "iPhone" does."""
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.islower() else text


def uncapitalised(text: str, language: str) -> str:
    """For the middle of a sentence. Only an article or the like is surely no name."""
    first = text.partition(" ")[0]
    is_plain = is_cue("clause.determiner", first, language) and not first[1:].isupper()
    return text[:1].lower() + text[1:] if is_plain else text


def as_sentence(text: str, language: str) -> str:
    text = capitalised(text.strip())
    if re.search(r"[.!?؟۔][\"”»’')]+$", text):
        return text
    return text.rstrip(_LOOSE_END) + ("".join(in_language(language, "clause", "full_stop")) or ".")
