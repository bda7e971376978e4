"""Read one line with one of Tesseract's language models."""

import os
import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageOps
from tesserocr import PSM, PyTessBaseAPI

from verification.engine.images.language_packs import model_file

_DIRECTION_MARKS = re.compile("[\u200e\u200f]")
_ANCIENT_ACCENTS = re.compile("(?<=[Α-ω])[\u0300\u0301\u0313\u0314\u0342\u0345]+")
_HIGHEST = 160  # pixels; the models see 48 at most, and a higher line only takes longer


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
    padded, engine = ImageOps.expand(ink.reduce(step), border, 255), _engine(language)
    engine.SetPageSegMode(mode)
    engine.SetImageBytes(padded.tobytes(), *padded.size, 1, padded.width)
    words = []
    # The binding's iterator over words spells Arabic backwards.
    for row in engine.GetTSVText(0).split("\n")[:-1]:
        *_, left, _top, width, _height, confidence, text = row.split("\t")
        if text := _as_typed(text):
            start = step * (int(left) - border)
            words.append(Word(text, float(confidence), start, start + step * int(width)))
    return words


def _as_typed(word: str) -> str:
    """The Greek model writes μ as the micro sign, and takes today's accent for ancient ones."""
    word = _ANCIENT_ACCENTS.sub("\u0301", unicodedata.normalize("NFKD", word))
    return _DIRECTION_MARKS.sub("", unicodedata.normalize("NFKC", word)).strip()


@cache
def _engine(language: str) -> PyTessBaseAPI:
    file = model_file(language)
    assert file
    settings = {"tessedit_do_invert": "0", "debug_file": os.devnull}
    return PyTessBaseAPI(str(file.parent), file.stem, variables=settings)
