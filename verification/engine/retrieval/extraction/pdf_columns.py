"""The lines of a PDF page that is written from the left, by where their words stand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import pypdfium2

from verification.engine.retrieval.extraction.inline import raised

_GUTTER = 1.2  # line heights of white space that part two columns
_PROSE_WORDS = 4  # in the average line of a column of prose
_MOST_LINES = 150  # in one column
_TRAILING_DIGITS = re.compile(r"\d[\d,]*(?=\W*$)")


@dataclass
class _Piece:
    """Words that stand together in a line."""

    text: str
    left: float
    right: float


def placed_lines(glyphs: pypdfium2.PdfTextPage, text: str) -> Iterator[str]:
    """`text` has one character for each glyph. Columns are read one after the other."""
    lines = list(_lines(glyphs, text))
    at = 0
    while at < len(lines):
        # The white space to the left of each further column.
        gutters = [piece.left - 3 for piece in lines[at][1:]]
        end = at + 1
        while (
            gutters
            and end < min(len(lines), at + _MOST_LINES)
            and not _crosses(lines[end], gutters)
        ):
            end += 1
        columns: list[list[str]] = [[] for _ in range(len(gutters) + 1)]
        for piece in (piece for line in lines[at:end] for piece in line):
            columns[sum(piece.left > gutter for gutter in gutters)].append(piece.text)
        if not (gutters and all(map(_is_prose, columns))):
            columns, end = [[" ".join(piece.text for piece in lines[at])]], at + 1
        yield from (line for column in columns for line in column)
        at = end


def _crosses(line: list[_Piece], gutters: list[float]) -> bool:
    return any(piece.left < gutter < piece.right for piece in line for gutter in gutters)


def _is_prose(column: list[str]) -> bool:
    """Unlike a table's cells, the lines of prose run on into each other."""
    run_on = sum(after[0].islower() for after in column[1:])
    wordy = sum(len(line.split()) for line in column) >= _PROSE_WORDS * len(column)
    return wordy and len(column) > 1 and 3 * run_on >= len(column)


def _lines(glyphs: pypdfium2.PdfTextPage, text: str) -> Iterator[list[_Piece]]:
    line: list[_Piece] = []
    end, base = 0, (0.0, 0.0)
    for word in re.finditer(r"\S+", text):
        left, bottom, _, top = glyphs.get_charbox(word.start(), loose=True)
        right = glyphs.get_charbox(word.end() - 1, loose=True)[2]
        gap = left - line[-1].right if line else 0
        broken, end = "\n" in text[end : word.start()], word.end()
        # PDFium also breaks a line before and after a raised mark.
        level = base[0] < (bottom + top) / 2 < base[1] and gap > -1
        if line and broken and not level:
            yield line
            line = []
        if line and _is_raised((bottom, top), base):
            mark = raised(word[0], line[-1].text) if gap < (top - bottom) / 4 else None
            if mark is not None:
                line[-1].text, line[-1].right = line[-1].text + mark, right
                continue
        base = bottom, top
        written = _without_mark(glyphs, word, base)
        if line and gap < _GUTTER * (top - bottom):
            line[-1].text, line[-1].right = f"{line[-1].text} {written}", right
        else:
            line.append(_Piece(written, left, right))
    yield from filter(None, [line])


def _without_mark(
    glyphs: pypdfium2.PdfTextPage, word: re.Match[str], base: tuple[float, float]
) -> str:
    if len(word[0]) > 40 or not (digits := _TRAILING_DIGITS.search(word[0])):
        return word[0]
    for at in range(digits.start(), digits.end()):
        _, bottom, _, top = glyphs.get_charbox(word.start() + at, loose=True)
        if _is_raised((bottom, top), base):
            before, mark = word[0][:at], word[0][at : digits.end()]
            return before + (raised(mark, before) or "") + word[0][digits.end() :]
    return word[0]


def _is_raised(box: tuple[float, float], base: tuple[float, float]) -> bool:
    height = base[1] - base[0]
    return box[1] - box[0] < 0.9 * height and 0.2 * height < box[0] - base[0] < height
