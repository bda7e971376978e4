"""Words for matching one text against another."""

import re
import threading
from collections.abc import Callable
from functools import cache, lru_cache

import Stemmer

from verification.engine.languages import tables
from verification.engine.text.normalise import normalise
from verification.engine.text.stopwords import STOP_WORDS

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"  # written without spaces, so each counts as a word
_LETTER = rf"[^\W\d_{_IDEOGRAPHS}]"
_INDIC = "[\u0900-\u0963\u0970-\u0eff]"  # `\w` leaves out these scripts' vowel signs
_USUAL = "[a-zα-ω\u0621-\u064a]++(?= )"  # most words, which are found a third sooner this way
_WORD = re.compile(rf" ?({_USUAL}|{_LETTER}++(?:{_INDIC}++)?|\d++(?:[.,]\d++)*+|[{_IDEOGRAPHS}])")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[.,]\d{3})+")
_LONGEST_STEMMED = 40


def words(text: str) -> list[str]:
    """Normalised words and numbers, in order."""
    return words_of_plain(normalise(text))


def words_of_plain(plain: str) -> list[str]:
    """The same, for a text that has been through `normalise`."""
    return _WORD.findall(plain)


def keywords(text: str, language: str) -> list[str]:
    """Stems of the words that carry meaning, in order. Negations and numbers are among them."""
    return keywords_of_plain(normalise(text), language)


def keywords_of_plain(plain: str, language: str) -> list[str]:
    """The same, for a text that has been through `normalise`."""
    found = words_of_plain(plain.replace("n't", " not"))
    return list(filter(None, map(_keyword_maker(language), found)))


def stem(word: str, language: str) -> str:
    """The stem of one normalised word; a stop word is its own."""
    return _keyword_maker(language)(word) or word


@lru_cache(maxsize=32)
def _keyword_maker(language: str) -> Callable[[str], str]:
    stop_words = STOP_WORDS.get(language, frozenset())

    @lru_cache(maxsize=50_000)
    def keyword(word: str) -> str:
        if word in stop_words:
            return ""
        if _THOUSANDS.fullmatch(word):
            return word.replace(",", "").replace(".", "")
        if word[:1].isdigit() or len(word) > _LONGEST_STEMMED:
            return word
        return _stemmer(language)(word) or word

    return keyword


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    if pattern := tables(language).get("words", {}).get("stem"):
        affixes = re.compile(pattern)
        return lambda word: match[1] if (match := affixes.fullmatch(word)) else word
    try:
        snowball = Stemmer.Stemmer(language, 0)
    except (KeyError, UnicodeError):
        return str
    lock = threading.Lock()  # a Snowball stemmer keeps state while it works

    def stem_word(word: str) -> str:
        with lock:
            return str(snowball.stemWord(word))

    return stem_word
