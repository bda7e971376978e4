"""Small raised characters, which Tesseract reads as anything: 10⁶ as 106, and m² as "m?".

So they are cut out of a line before it is read, read alone, and put back on their words.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from PIL import Image
from scipy import ndimage

from verification.engine.images.doubts import in_doubt, without_doubt_marks
from verification.engine.images.ink import DARK
from verification.engine.images.lines import InkLine
from verification.engine.images.tesseract import Word, read_word

# As parts of the height of the line's capitals.
_RAISED = 0.22  # above the baseline
_LOWEST, _HIGHEST = 0.48, 1.0  # a quotation mark is lower
_WITHIN, _BESIDE = 0.4, 0.8  # the widest gap between its characters, and to its word

_UPRIGHT = 1.15  # a digit is so many times higher than wide, unlike a degree sign or an asterisk
_SURE = 80
_UP = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_UNIT = re.compile(r"(?<![^\W\d])(?:[kcm]?m|ft|mi|yd|ك?م|سم|χλμ|μ)$", re.I)
_LONGEST_UNIT = 3  # letters, of one that is misread or unknown
_ORDINAL = re.compile("st|nd|rd|th|er|[oa]")
_ENDING = re.compile(r"(.*?)((?<!\d)/.*|[.,;:!?)\"”»،؛۔]*)")

Box = tuple[int, int, int, int]


class Levelled:
    """A line without its superscripts, and closed up where they stood."""

    def __init__(self, line: InkLine) -> None:
        self.line, self._whole = line, line.ink
        pixels = np.array(line.ink)
        self._boxes, is_kept = list(_superscripts(pixels < DARK)), np.ones(line.ink.width, bool)
        for left, top, right, bottom in self._boxes:
            pixels[top:bottom, left:right] = 255
            is_kept[left + 1 : right - 1] = (pixels[:, left + 1 : right - 1] < DARK).any(axis=0)
        self._columns = np.flatnonzero(is_kept)
        if self._boxes:
            self.line = replace(line, ink=Image.fromarray(pixels[:, is_kept]))

    def restored(self, read: Sequence[Word]) -> list[Word]:
        """The words that were read from `line`, in their old places and with their superscripts."""
        if not (self._boxes and read):
            return list(read)
        edges = self._columns.take([(w.left, w.right - 1) for w in read], mode="clip").tolist()
        words = [replace(w, left=a, right=b + 1) for w, (a, b) in zip(read, edges, strict=True)]
        for box in self._boxes:
            mark, texts = read_word(self._whole.crop(box), "en"), [word.text for word in words]
            gaps = [max(w.left - box[2], box[0] - w.right, self.line.height // 8) for w in words]
            # Tesseract may stretch a word's box over the next few, so several can be as near.
            near = [at for at, gap in enumerate(gaps) if gap == min(gaps)]
            for at in sorted(near, key=lambda at: abs(words[at].right - box[0])):
                if (text := _joined(texts[at - 1] if at else "", texts[at], mark)) != texts[at]:
                    words[at] = replace(words[at], text=text)
                    break
        return words


def _superscripts(dark: np.ndarray) -> Iterator[Box]:
    places = ndimage.find_objects(ndimage.label(dark, np.ones((3, 3)))[0])
    boxes = np.array([(x.start, y.start, x.stop, y.stop) for y, x in places], int).reshape(-1, 4)
    left, top, right, bottom = boxes.T
    # The ink of a row falls off most sharply at the baseline, in Arabic too.
    rows, step = dark.sum(axis=1), max(len(dark) // 12, 1)
    baseline = int(np.argmax(rows - np.pad(rows, (0, step))[step:])) + (step + 1) // 2
    standing = (bottom >= baseline - step) & (top < baseline - step)
    if standing.sum() < 2:
        return
    size = baseline - np.percentile(top[standing], 10)
    groups: list[list[Box]] = []
    for box in _characters(boxes[bottom < baseline - _RAISED * size]):
        x0, y0, x1, y1 = box
        if dark[y1:, x0 + (x1 - x0) // 4 : x1 - (x1 - x0) // 4].any():
            continue  # an accent, or the ring of a per cent sign
        if not (_LOWEST * size <= y1 - y0 <= _HIGHEST * size or x1 - x0 > 2 * (y1 - y0)):
            continue  # it is neither a digit, a letter nor a minus sign
        if groups and x0 - groups[-1][-1][2] < _WITHIN * size:
            groups[-1].append(box)
        else:
            groups.append([box])
    for group in groups:
        start, head, end, foot = _around(group)
        gap = np.maximum(left[standing] - end, start - right[standing]).min()
        if gap < _BESIDE * size and any(
            y1 - y0 >= _UPRIGHT * (x1 - x0) for x0, y0, x1, y1 in group
        ):
            yield max(start - 1, 0), max(head - 2, 0), min(end + 1, dark.shape[1]), foot + 2


def _characters(blots: np.ndarray) -> list[Box]:
    """A scan breaks thin strokes, so blots that stand over one another are one character."""
    whole: list[Box] = []
    for left, top, right, bottom in sorted(blots.tolist()):
        box = left, top, right, bottom
        whole.append(_around([whole.pop(), box]) if whole and left < whole[-1][2] - 1 else box)
    return whole


def _around(boxes: Sequence[Box]) -> Box:
    left, top, right, bottom = zip(*boxes, strict=True)
    return min(left), min(top), max(right), max(bottom)


def _joined(before: str, word: str, read: Sequence[Word]) -> str:
    """After a figure it may be an exponent or point to a footnote, so a person has to look."""
    mark = "".join(piece.text for piece in read)
    raised = re.sub(r"[^0-9-]", "", mark).rstrip("-").translate(_UP)
    parts = _ENDING.fullmatch(without_doubt_marks(word))
    assert parts
    stem, ending = parts.groups()
    is_clear = word == parts[0]
    if _UNIT.search(stem):
        if is_clear and mark in ("2", "3") and read[0].confidence >= _SURE:
            return stem + raised + ending
    elif re.search(r"\d", stem):
        if is_clear and _ORDINAL.fullmatch(mark):
            return stem + mark + ending
        return in_doubt(stem + raised) + ending
    elif len(stem) > _LONGEST_UNIT or not re.search(r"\d", before):
        return word  # a footnote's mark is dropped, as it is from a web page
    return in_doubt(stem + (raised.strip("⁻") or "²")) + ending
