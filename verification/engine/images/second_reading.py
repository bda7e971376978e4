"""Read lines without being told their language, and give each weak word a second reading."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import groupby

import numpy as np
from PIL import Image
from scipy import ndimage

from verification.engine.images.doubts import doubtful_figures, in_doubt, sure_part
from verification.engine.images.ink import DARK
from verification.engine.images.lines import InkLine
from verification.engine.images.superscripts import Levelled
from verification.engine.images.tesseract import Word, read_line, read_word
from verification.engine.languages import LANGUAGES, tables
from verification.engine.text.normalise import normalise
from verification.engine.text.stopwords import STOP_WORDS

SCRIPTS = {code: tables(code)["script"]["name"] for code in LANGUAGES}
_FIRST_OF = {script: code for code, script in reversed(SCRIPTS.items())}
_IN_TURN = sorted(LANGUAGES, key=lambda code: code not in _FIRST_OF.values())
_LATIN = "en"  # its model reads Western figures, handles and names best
_SAMPLE = 3  # lines that settle the language
_CLEAR_LEAD = 14
SURE = 88
_WEAK = 70
_SOME_SENSE = 55
_FIGURE = re.compile(r"\d(?:[\d.,:/٫٬-]*\d)?")
_DOT = re.compile(r"(?<!\d)[٠۰](?!\d)")  # the Arabic zero, which looks like one
_SIGN_FIRST = re.compile(r"^(%)([\d.,]*\d)")  # as it stands in a line that runs from the right
_HANDLE = re.compile(r"(?<!\w)[@#]\w{3,}")  # or a hashtag
_O = {"latin": "o", "greek": "ο"}  # a word in Spanish and in Greek, which is often read as zero
_OVAL = 1.25  # a zero is so many times higher than wide
_AROUND_FIGURE = re.compile(r"(\D*?)([$€£%٪]?\d(?:.*\d)?[%٪]?)(.*)")


@dataclass
class _Cutting:
    ink: Image.Image

    @cached_property
    def in_latin(self) -> list[Word]:
        return read_word(self.ink, _LATIN)


def confidence(words: Sequence[Word]) -> float:
    letters = sum(len(word.text) for word in words)
    return sum(word.confidence * len(word.text) for word in words) / (letters or 1)


def read_lines(lines: Sequence[InkLine]) -> tuple[str, dict[InkLine, list[Word]]]:
    """The main language, and the words of each line. The widest lines come first."""
    levelled = {line: Levelled(line) for line in lines}
    main, words = _read_level([one.line for one in levelled.values()])
    return main, {line: one.restored(words[one.line]) for line, one in levelled.items()}


def _read_level(lines: Sequence[InkLine]) -> tuple[str, dict[InkLine, list[Word]]]:
    @cache
    def reading(line: InkLine, language: str, margin: float = 0.1) -> list[Word]:
        return read_line(line.ink, language, margin)

    main = _main_language(lines[:_SAMPLE], reading)

    def looked_over(words: list[Word], line: InkLine, language: str) -> list[Word]:
        words = _looked_over(words, line, language)
        if SCRIPTS[language] != "arabic" or not any(map(_sure_figures, words)):
            return words
        in_latin = _FIGURE.findall(" ".join(word.text for word in reading(line, _LATIN)))
        return [_unless_cut_short(word, in_latin) for word in words]

    def best_reading(line: InkLine) -> list[Word]:
        words = reading(line, main)
        if confidence(words) < SURE:
            words = max(words, reading(line, main, 0.25), key=confidence)
        words = looked_over(words, line, main)
        # Another script's letters may be read as figures, and with some confidence.
        doubted = sum(bool(doubtful_figures(word.text)) for word in words)
        worth = 0 if line.is_long and 2 * doubted > len(words) else confidence(words)
        other = None
        if line.is_long and worth < _WEAK:
            other = _other_language(main, lambda code: confidence(reading(line, code)))
        elif not line.is_long and worth < SURE and SCRIPTS[main] != SCRIPTS[_LATIN]:
            other = _LATIN  # a time or a count, perhaps
        if other and confidence(reading(line, other)) > max(worth + 8, _WEAK):
            return looked_over(reading(line, other), line, other)
        return words

    return main, {line: best_reading(line) for line in lines}


def _main_language(lines: Sequence[InkLine], reading: Callable[[InkLine, str], list[Word]]) -> str:
    """Each reading costs, so a sure one rules out the other scripts, and a clear lead ends it."""
    scores = Counter(dict.fromkeys(_IN_TURN, 0))
    for line in lines:
        for code in list(scores):
            if code in scores:
                words = reading(line, code)
                scores[code] += _worth(words, code)
                if confidence(words) >= SURE and line.is_long:
                    scores = Counter({c: scores[c] for c in scores if SCRIPTS[c] == SCRIPTS[code]})
        first, second, *_ = *sorted(scores.values(), reverse=True), 0
        if first >= SURE and first - second >= _CLEAR_LEAD:
            break
    return scores.most_common(1)[0][0]


def _other_language(main: str, sureness: Callable[[str], float]) -> str:
    """One model of each script is asked, and its fellows only if it makes some sense of it."""
    first = max(
        (code for code in _FIRST_OF.values() if SCRIPTS[code] != SCRIPTS[main]), key=sureness
    )
    fellows = [code for code in LANGUAGES if SCRIPTS[code] == SCRIPTS[first]]
    return max(fellows, key=sureness) if sureness(first) >= _SOME_SENSE else first


def _looked_over(words: Sequence[Word], line: InkLine, language: str) -> list[Word]:
    whole: list[Word] = []
    for word in words:
        if language == "en" and whole and whole[-1].text == "|" and word.text.islower():
            whole[-1] = replace(whole[-1], text="I")  # without serifs they look the same
        # "2 300" may have lost its point, so it is looked at as one.
        if whole and whole[-1].text[-1].isdigit() and word.text.isdigit():
            last = whole.pop()
            span = min(last.left, word.left), max(last.right, word.right)
            word = Word(f"{last.text} {word.text}", confidence([last, word]), *span)
        whole.append(word)

    @cache  # words that no space parts have the same ink
    def cut_out(left: int, right: int) -> _Cutting:
        return _Cutting(line.ink.crop((left, 0, right, line.ink.height)))

    settled = (
        _read_again(replace(word, left=left, right=right), cut_out(left, right), language)
        for word, (left, right) in zip(whole, _spans(whole, line.ink), strict=True)
    )
    # The pieces of a handle each turn into the whole of it.
    return [next(same) for _, same in groupby(settled, _handle_or_itself)]


def _handle_or_itself(word: Word) -> object:
    return word.text if _HANDLE.match(word.text) else object()


def _worth(words: Sequence[Word], language: str) -> int:
    """Models of one script read each other's languages well, so common words count too."""
    common = sum(normalise(word.text) in STOP_WORDS[language] for word in words)
    return round(confidence(words)) + 4 * common


def _read_again(word: Word, cutting: _Cutting, language: str) -> Word:
    if word.text.rstrip(".,") == "0" and SCRIPTS[language] in _O and _is_round(cutting.ink):
        return replace(word, text=_O[SCRIPTS[language]])
    word = replace(word, text=_DOT.sub(".", word.text))
    has_figure, is_latin = bool(_FIGURE.search(word.text)), SCRIPTS[language] == SCRIPTS[_LATIN]
    # The Spanish model reads # as tt, and with some confidence.
    if not has_figure and (language == _LATIN or word.confidence >= (SURE if is_latin else _WEAK)):
        return word
    again = cutting.in_latin
    latin = replace(word, text=" ".join(w.text for w in again), confidence=confidence(again))
    if handle := _HANDLE.search(latin.text):
        return replace(latin, text=handle[0])
    if has_figure:
        latin = replace(latin, text=_SIGN_FIRST.sub(r"\2\1", latin.text))
        return _settled(word, latin, is_latin)
    if latin.confidence < max(word.confidence + 20, SURE) or len(latin.text) < 3:
        return word
    return _doubted(latin) if _FIGURE.search(latin.text) else latin


def _settled(first: Word, latin: Word, is_latin: bool) -> Word:
    """A figure is sure when two readings agree on it, and one of them is confident.

    The Latin model cannot read the digits of Arabic and Urdu, so those are always in doubt.
    """
    one, other = (" ".join(_FIGURE.findall(word.text)) for word in (first, latin))
    if one == other and max(first.confidence, latin.confidence) >= SURE:
        return first
    if is_latin or not (other and one.isascii()) or any(map(str.isalpha, latin.text)):
        return _doubted(first)
    # The other models lose digits, and take a per cent sign for some.
    is_explained = one in other or ("%" in latin.text and other in one)
    if is_explained and latin.confidence >= SURE:
        return latin
    return _doubted(max(first, latin, key=lambda word: word.confidence))


def _sure_figures(word: Word) -> list[str]:
    return [] if _HANDLE.match(word.text) else _FIGURE.findall(sure_part(word.text))


def _unless_cut_short(word: Word, in_line: Sequence[str]) -> Word:
    """The gap after the 1 of 1450 is as wide as an Arabic space, so both readings can miss it."""
    for figure in _sure_figures(word):
        longer = [other for other in in_line if figure in other]
        if longer and figure not in longer:
            return _doubted(word)
    return word


def _doubted(word: Word) -> Word:
    parts = _AROUND_FIGURE.fullmatch(word.text)
    assert parts
    return replace(word, text=parts[1] + in_doubt(parts[2]) + parts[3])


def _spans(words: Sequence[Word], line: Image.Image) -> list[tuple[int, int]]:
    """Where each word's ink is, from space to space. A model can skip a letter and leave it out of
    the word's box too, so ink that is in no box goes to the nearest word."""
    if not words:
        return []
    inked = (np.asarray(line) < DARK).any(axis=0)
    labels = ndimage.label(ndimage.maximum_filter1d(inked, max(line.height // 5, 2)))[0]
    runs = np.array([(at.start, at.stop) for (at,) in ndimage.find_objects(labels)]).reshape(-1, 2)
    boxes = np.array([(word.left, word.right) for word in words])
    shared = np.minimum(boxes[:, 1:], runs[:, 1]) - np.maximum(boxes[:, :1], runs[:, 0])
    is_own = (shared == shared.max(axis=0)) | (2 * shared >= np.diff(boxes))
    return [(own.min(), own.max()) if len(own := runs[row]) else (0, 1) for row in is_own]


def _is_round(ink: Image.Image) -> bool:
    ys, xs = np.nonzero(np.asarray(ink) < DARK)
    return bool(len(ys)) and bool(np.ptp(ys) < _OVAL * np.ptp(xs))
