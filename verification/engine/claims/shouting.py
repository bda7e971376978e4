"""SHOUTED words in their ordinary case. Acronyms keep their capitals."""

import math
import re
import unicodedata

from verification.engine.claims.cues import is_cue
from verification.engine.claims.repairs import masked
from verification.engine.languages import in_language
from verification.engine.text.english import english_tags
from verification.engine.text.normalise import normalise
from verification.engine.text.words import keywords
from verification.engine.tools import Tools

_WORD = re.compile(r"(?<![\w&.])[^\W\d_]+(?:['’][^\W\d_]+)?(?![\w&]|\.\w|-\d)")
_LONGEST_ACRONYM = 4  # letters; a longer word in a post is shouted even if it is not known
_LONGEST_NAME = 8  # letters; a longer word in capitals is shouted in any text
_RUN = 3  # ordinary words in capitals, one after another
_NAME_ODDS = 4.0  # in log-probability; the vocabulary's capitals also come from sentence starts
_GREEK_VOWEL = re.compile("[αεηιουω]")
_GREEK_SYLLABLE = re.compile("[αεου]ι|[αεο]υ|ι?[αεηιουω]")


def calmed(sentence: str, language: str, tools: Tools, is_post: bool) -> str:
    """Outside a post, a lone word in capitals is a name, as in "the CARES Act", or a "NOT"."""
    words = list(_WORD.finditer(masked(sentence)))
    loud = {word.start(): word[0] for word in words if word[0].isupper()}
    if not any(len(word) > 1 for word in loud.values()):
        return sentence
    usual = {at: _usual(word, language, tools) for at, word in loud.items()}
    letters = list(sentence)
    for index, word in reversed(list(enumerate(words))):
        if word.start() not in loud:
            continue
        run = _run(index, [usual.get(one.start()) for one in words])
        ordinary = sum(one.islower() for one in run)
        is_small = not keywords(word[0], language) or is_cue("post.stressed", word[0], language)
        if len(word[0]) == 1 or "-" in sentence[max(word.start() - 1, 0) : word.end() + 1]:
            is_shouted = ordinary >= _RUN - is_post and (is_small or len(word[0]) > 1)
        else:
            is_plain = (is_small and len(word[0]) > 2) or len(word[0]) > _LONGEST_NAME
            is_coined = len(run) == 1 and (
                sentence[word.start() - 1 : word.start()] == "("
                or (len(word[0]) == 2 and not is_small)
            )
            is_shouted = (
                (is_post and not is_coined) or ordinary >= _RUN or (is_plain and ordinary > 0)
            )
        if is_shouted:
            letters[word.start() : word.end()] = usual[word.start()]
    calm = "".join(letters)
    return calm[:1].upper() + calm[1:] if sentence[:1].isupper() else calm


def _run(index: int, usual: list[str | None]) -> list[str]:
    """The usual spellings of the words in capitals that stand together with this one."""
    start = max((at + 1 for at in range(index) if usual[at] is None), default=0)
    end = next((at for at in range(index, len(usual)) if usual[at] is None), len(usual))
    return [word for word in usual[start:end] if word]


def _usual(word: str, language: str, tools: Tools) -> str:
    if word in in_language(language, "post", "acronyms"):
        return word
    stem, apostrophe, ending = re.sub("’", "'", word).partition("'")
    if apostrophe:
        stem = stem.lower() if ending == "T" else _usual(stem, language, tools)
        return stem + word[len(stem)] + ending.lower()
    spellings = [*_accented(word.lower()), *map(str.capitalize, _accented(word.lower()))]
    pieces = dict(
        zip([word, *spellings], tools.encoders.token_ids([word, *spellings]), strict=True)
    )
    # The vocabulary is in order of frequency, so by Zipf's law this is a spelling's rarity.
    rarity = {
        one: sum(math.log(10 * piece) for piece in ids) + _NAME_ODDS * one.istitle()
        for one, ids in pieces.items()
    }
    if language == "en":
        known = [one for one in spellings if one in english_tags()]
        if word.lower() in known and not english_tags().get(word.title(), "").startswith("NNP"):
            return word.lower()
        if known:
            is_acronym = word in english_tags() and word.lower() not in known
            return min([word] * is_acronym + known, key=rarity.__getitem__)
    best = min(rarity, key=rarity.__getitem__)
    is_known = len(pieces[best]) == 1 and (len(word) > 3 or not keywords(word, language))
    is_known |= is_cue("post.stressed", word, language)
    return best if is_known or len(word) > _LONGEST_ACRONYM else word


def _accented(word: str) -> list[str]:
    """Greek capitals carry no accent, and a word of two syllables or more needs one."""
    vowels = [vowel.end() for vowel in _GREEK_VOWEL.finditer(word)]
    if len(vowels) < 2 or normalise(word) != word.casefold():
        return [word]
    spellings = [
        unicodedata.normalize("NFC", f"{word[:at]}\u0301{word[at:]}") for at in vowels[-4:]
    ]
    return spellings + [word] * (len(_GREEK_SYLLABLE.findall(word)) == 1)
