"""Read lines without being told their language, and give each weak word a second reading."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

import numpy as np
from PIL import Image
from scipy import ndimage

from verification.engine.images.doubts import in_doubt
from verification.engine.images.ink import DARK
from verification.engine.images.lines import InkLine
from verification.engine.images.tesseract import Word, read_line, read_word
from verification.engine.languages import LANGUAGES, tables
from verification.engine.text.normalise import normalise
from verification.engine.text.stopwords import STOP_WORDS

SCRIPTS = {code: tables(code)["script"]["name"] for code in LANGUAGES}
_LATIN = "en"  # its model reads Western figures, handles and names best
_SAMPLE = 3  # lines that settle the language
_CLEAR_LEAD = 14
_SURE = 88
_WEAK = 70
_FIGURE = re.compile(r"\d(?:[\d.,:/٫٬-]*\d)?")
_DOT = re.compile(r"(?<!\d)[٠۰](?!\d)")  # the Arabic zero, which looks like one
_HANDLE = re.compile(r"(?<!\w)@\w{3,}")
_AROUND_FIGURE = re.compile(r"(\D*?)([$€£%٪]?\d(?:.*\d)?[%٪]?)(.*)")


def confidence(words: Sequence[Word]) -> float:
    letters = sum(len(word.text) for word in words)
    return sum(word.confidence * len(word.text) for word in words) / (letters or 1)


def read_lines(lines: Sequence[InkLine]) -> tuple[str, dict[InkLine, list[Word]]]:
    """The main language, and the words of each line. The widest lines come first."""

    @cache
    def reading(line: InkLine, language: str, margin: float = 0.1) -> list[Word]:
        return read_line(line.ink, language, margin)

    main = _main_language(lines[:_SAMPLE], reading)

    def best_reading(line: InkLine) -> list[Word]:
        words = reading(line, main)
        if confidence(words) < _SURE:
            words = max(words, reading(line, main, 0.25), key=confidence)
        words = _looked_over(words, line, main)
        others = [code for code in LANGUAGES if SCRIPTS[code] != SCRIPTS[main]]
        if not line.is_long:  # a time or a count, perhaps
            others = [_LATIN] if _LATIN in others and confidence(words) < _SURE else []
        elif confidence(words) >= _WEAK:
            others = []
        other = max(others, key=lambda code: confidence(reading(line, code)), default=None)
        if other and confidence(reading(line, other)) > max(confidence(words) + 8, _WEAK):
            return _looked_over(reading(line, other), line, other)
        return words

    return main, {line: best_reading(line) for line in lines}


def _main_language(lines: Sequence[InkLine], reading: Callable[[InkLine, str], list[Word]]) -> str:
    """Each reading costs, so a sure one rules out the other scripts, and a clear lead ends it."""
    scores = Counter(dict.fromkeys(LANGUAGES, 0))
    for line in lines:
        for code in list(scores):
            if code in scores:
                words = reading(line, code)
                scores[code] += _worth(words, code)
                if confidence(words) >= _SURE and line.is_long:
                    scores = Counter({c: scores[c] for c in scores if SCRIPTS[c] == SCRIPTS[code]})
        first, second, *_ = *sorted(scores.values(), reverse=True), 0
        if first >= _SURE and first - second >= _CLEAR_LEAD:
            break
    return scores.most_common(1)[0][0]


def _looked_over(words: Sequence[Word], line: InkLine, language: str) -> list[Word]:
    whole: list[Word] = []
    for word in words:  # "2 300" may have lost its point, so it is looked at as one
        if whole and whole[-1].text[-1].isdigit() and word.text.isdigit():
            last = whole.pop()
            span = min(last.left, word.left), max(last.right, word.right)
            word = Word(f"{last.text} {word.text}", confidence([last, word]), *span)
        whole.append(word)
    settled = (_read_again(word, line.ink, language) for word in whole)
    # The pieces of a handle each turn into the whole of it.
    return [next(same) for _, same in groupby(settled, _handle_or_place)]


def _handle_or_place(word: Word) -> object:
    return word.text if _HANDLE.match(word.text) else word


def _worth(words: Sequence[Word], language: str) -> int:
    """Models of one script read each other's languages well, so common words count too."""
    common = sum(normalise(word.text) in STOP_WORDS[language] for word in words)
    return round(confidence(words)) + 4 * common


def _read_again(word: Word, line: Image.Image, language: str) -> Word:
    word = replace(word, text=_DOT.sub(".", word.text))
    has_figure, is_latin = bool(_FIGURE.search(word.text)), SCRIPTS[language] == SCRIPTS[_LATIN]
    if not has_figure and (word.confidence >= _WEAK or is_latin):
        return word
    again = read_word(_cut_out(word, line), _LATIN)
    latin = replace(word, text=" ".join(w.text for w in again), confidence=confidence(again))
    if handle := _HANDLE.search(latin.text):
        return replace(latin, text=handle[0])
    if has_figure:
        return _settled(word, latin, is_latin)
    if latin.confidence < max(word.confidence + 20, _SURE) or len(latin.text) < 3:
        return word
    return _doubted(latin) if _FIGURE.search(latin.text) else latin


def _settled(first: Word, latin: Word, is_latin: bool) -> Word:
    """A figure is sure when two readings agree on it, and one of them is confident.

    The Latin model cannot read the digits of Arabic and Urdu, so those are always in doubt.
    """
    one, other = (" ".join(_FIGURE.findall(word.text)) for word in (first, latin))
    if one == other and max(first.confidence, latin.confidence) >= _SURE:
        return first
    if is_latin or not (other and one.isascii()) or any(map(str.isalpha, latin.text)):
        return _doubted(first)
    # The other models lose digits, and take a per cent sign for some.
    is_explained = one in other or ("%" in latin.text and other in one)
    if is_explained and latin.confidence >= _SURE:
        return latin
    return _doubted(max(first, latin, key=lambda word: word.confidence))


def _doubted(word: Word) -> Word:
    parts = _AROUND_FIGURE.fullmatch(word.text)
    assert parts
    return replace(word, text=parts[1] + in_doubt(parts[2]) + parts[3])


def _cut_out(word: Word, line: Image.Image) -> Image.Image:
    """Tesseract's box can miss a word's first or last letter, so the cut is made at spaces."""
    inked = (np.asarray(line) < DARK).any(axis=0)
    runs = ndimage.label(ndimage.maximum_filter1d(inked, max(line.height // 5, 2)))[0]
    within = np.bincount(runs[max(word.left, 0) : max(word.right, 0)], minlength=runs.max() + 1)
    own = (2 * within >= np.bincount(runs)) | (2 * within >= word.right - word.left)
    columns = np.flatnonzero(own[runs] & (runs > 0))
    left, right = (columns[0], columns[-1] + 1) if len(columns) else (0, 1)
    return line.crop((left, 0, right, line.height))
