"""The text in a picture, a paragraph on each line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image

from verification.engine.images.ink import ink_of
from verification.engine.images.language_packs import missing_packages
from verification.engine.images.lines import InkLine, find_lines, in_rows
from verification.engine.images.picture import ImageProblem, PixelsError
from verification.engine.images.posts import is_furniture
from verification.engine.images.second_reading import SCRIPTS, confidence, read_lines
from verification.engine.images.tesseract import Word

_NOISE = 45  # the confidence below which a short line is an icon or a pattern
_TRUSTED = 68
_FEWEST_LETTERS = 6
_LEADING = 1.0  # the most paper between the lines of a paragraph, as a part of their height


@dataclass(frozen=True)
class Reading:
    text: str
    confidence: float  # from 0 to 100, in its longer lines

    @property
    def is_trusted(self) -> bool:
        return self.confidence >= _TRUSTED


@dataclass(frozen=True)
class _Row:
    text: str
    line: InkLine  # its first
    first_word: int  # how wide that is
    stands_alone: bool


def trusted_text(picture: Image.Image) -> str:
    """Raises PixelsError, since a text that is partly invented is worse than none."""
    if missing_packages():
        raise PixelsError(ImageProblem.NOT_INSTALLED)
    reading = read_text(picture)
    if sum(map(str.isalpha, reading.text)) < _FEWEST_LETTERS:
        raise PixelsError(ImageProblem.NO_WRITING)
    if not reading.is_trusted:
        raise PixelsError(ImageProblem.ILLEGIBLE)
    return reading.text


def read_text(picture: Image.Image) -> Reading:
    language, words = read_lines(find_lines(ink_of(picture)))
    lines = [line for line in words if _is_writing(line, words[line])]
    rows = []
    for cells in in_rows(lines, from_right=SCRIPTS[language] == "arabic"):
        text = " | ".join(" ".join(word.text for word in words[line]) for line in cells)
        first = words[cells[0]][0]
        alone = len(cells) > 1 or is_furniture(text)
        rows.append(_Row(text, cells[0], first.right - first.left, alone))
    prose = [row.line for row in rows if not row.stands_alone and row.line.is_long] or lines
    sure = confidence([word for line in prose for word in words[line]])
    return Reading("\n".join(_paragraphs(rows)), sure)


def _is_writing(line: InkLine, words: Sequence[Word]) -> bool:
    letters = sum(character.isalnum() for word in words for character in word.text)
    least = 0 if line.is_long else _NOISE if letters > 2 else _TRUSTED
    return letters > 0 and confidence(words) >= least


def _paragraphs(rows: Sequence[_Row]) -> Iterator[str]:
    """A row runs on if the first word of the next would not have fitted at its end."""
    for block in _blocks(rows):
        width, text = max(row.line.width for row in block), block[0].text
        for above, row in pairwise(block):
            is_full = above.line.width + row.first_word + 2 * above.line.height > width
            text += (" " if is_full else "\n") + row.text
        yield text


def _blocks(rows: Sequence[_Row]) -> list[list[_Row]]:
    blocks: list[list[_Row]] = []
    for row in rows:
        if blocks and _follows(row, blocks[-1][-1]):
            blocks[-1].append(row)
        else:
            blocks.append([row])
    return blocks


def _follows(row: _Row, above: _Row) -> bool:
    one, other = row.line, above.line
    low, high = sorted([one.height, other.height])
    return (
        not (row.stands_alone or above.stands_alone)
        and -low < one.top - other.bottom < _LEADING * high
        and one.height < 1.7 * other.height
        and max(one.left, other.left) < min(one.right, other.right)
    )
