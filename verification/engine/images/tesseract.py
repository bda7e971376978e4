"""Read one line with one of Tesseract's language models."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PIL import Image, ImageOps
from tesserocr import PSM, PyTessBaseAPI

from verification.engine.images.language_packs import model_file

_DIRECTION_MARKS = re.compile("[\u200e\u200f]")
_ANCIENT_ACCENTS = re.compile("(?<=[Α-ω])[\u0300\u0301\u0313\u0314\u0342\u0345]+")
_HIGHEST = 160  # pixels; the models see 48 at most, and a higher line only takes longer

_idle: defaultdict[str, list[PyTessBaseAPI]] = defaultdict(list)


@dataclass(frozen=True)
class Word:
    text: str
    confidence: float  # from 0 to 100
    left: int
    right: int


def read_line(ink: Image.Image, language: str, margin: float = 0.1) -> list[Word]:
    """In the order of reading. `margin` is the paper around the line, as a part of its height."""
    return _read(ink, language, margin, PSM.RAW_LINE)


def read_word(ink: Image.Image, language: str, margin: float = 0.3) -> list[Word]:
    """Given a short raw line, Tesseract would read marks into the paper around it."""
    return _read(ink, language, margin, PSM.SINGLE_LINE)


def _read(ink: Image.Image, language: str, margin: float, mode: int) -> list[Word]:
    step = 1 + ink.height // _HIGHEST
    border = round(margin * ink.height / step)
    padded = ImageOps.expand(ink.reduce(step), border, 255)
    with _engine(language) as engine:
        engine.SetPageSegMode(mode)
        engine.SetImageBytes(padded.tobytes(), *padded.size, 1, padded.width)
        table = engine.GetTSVText(0)  # the binding's iterator over words spells Arabic backwards
    words = []
    for row in table.split("\n")[:-1]:
        *_, left, _top, width, _height, confidence, text = row.split("\t")
        if text := _as_typed(text):
            start = step * (int(left) - border)
            words.append(Word(text, float(confidence), start, start + step * int(width)))
    return words


def _as_typed(word: str) -> str:
    """The Greek model writes μ as the micro sign, and takes today's accent for ancient ones."""
    word = _ANCIENT_ACCENTS.sub("\u0301", unicodedata.normalize("NFKD", word))
    return _DIRECTION_MARKS.sub("", unicodedata.normalize("NFKC", word)).strip()


@contextmanager
def _engine(language: str) -> Iterator[PyTessBaseAPI]:
    """An engine reads one line at a time, so a thread that finds none idle starts another."""
    try:
        engine = _idle[language].pop()
    except IndexError:
        engine = _new_engine(language)
    try:
        yield engine
    finally:
        _idle[language].append(engine)


def _new_engine(language: str) -> PyTessBaseAPI:
    file = model_file(language)
    assert file
    settings = {"tessedit_do_invert": "0", "debug_file": os.devnull}
    return PyTessBaseAPI(str(file.parent), file.stem, variables=settings)
