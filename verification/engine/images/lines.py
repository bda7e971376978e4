"""Find the lines of writing in a picture, and the order in which they are read.

Tesseract's own analysis of a page loses whole lines of Arabic and Urdu, so it is given lines.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np
from PIL import Image
from scipy import ndimage

from verification.engine.images.drawings import without_drawings
from verification.engine.images.ink import DARK

_STEP = 2  # blots are found at this fraction of the size
_LOWEST = 5  # steps; a lower line cannot be read
_RULE = 25  # a blot that is so many times longer than it is thick is no letter
_MOST_GROUPS = 3_000  # of blots; the rest is the grain of a photo
_MOST_LINES = 600
_GRAIN = 12  # a group that is so many times higher than most of its blots is a texture, not a line
_BLACK, _WHITE = 90, 235
_SMUDGED = 2
_SHORT = 120  # pixels
_LONG = 6  # a line of several words is so many times wider than high
_PROSE = 9  # a line of a column is so many times wider than high, and a table's cell is not


@dataclass(frozen=True, eq=False)
class InkLine:
    """A line, or the part of one that lies between wide gaps."""

    left: int
    top: int
    right: int
    bottom: int
    ink: Image.Image  # without what reaches in from its neighbours

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def is_long(self) -> bool:
        return self.width > _LONG * self.height

    @property
    def is_smudge(self) -> bool:
        """Whether it is short and mostly grey, as a patch of a photo is. Letters are sharp."""
        counts = self.ink.histogram()
        is_grey = sum(counts[_BLACK:_WHITE]) > _SMUDGED * sum(counts[:_BLACK])
        return is_grey and (self.width < _SHORT or not self.is_long)

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.right, self.bottom


def find_lines(ink: Image.Image) -> list[InkLine]:
    ink = without_drawings(ink)
    pixels = np.asarray(ink)
    blots, _count = ndimage.label(np.asarray(ink.reduce(_STEP)) < DARK, np.ones((3, 3)))
    found = [(x.start, y.start, x.stop, y.stop) for y, x in ndimage.find_objects(blots)]
    boxes = np.array(found, int).reshape(-1, 4)
    groups = _with_marks(_side_by_side(boxes, blots.shape), boxes)
    lines = [_cut_out(pixels, blots, one, boxes) for one in groups if not _is_grain(boxes[one])]
    high_enough = (line for line in lines if line.height >= _LOWEST * _STEP)
    no_specks = (n for n in high_enough if not (n.is_smudge and n.width < 2 * n.height))
    return sorted(no_specks, key=lambda line: -line.width)[:_MOST_LINES]


def _side_by_side(boxes: np.ndarray, shape: tuple[int, ...]) -> list[list[int]]:
    """Blots whose middles touch, once each is drawn out sideways by its height."""
    canvas, centres = np.zeros(shape, bool), {}
    for blot, (left, top, right, bottom) in enumerate(boxes.tolist()):
        width, height = right - left, bottom - top
        if max(width, height) < _RULE * min(width, height) and height < max(shape) / 5:
            reach, trim = round(0.6 * height), height // 4
            canvas[top + trim : bottom - trim, max(left - reach, 0) : right + reach] = True
            centres[blot] = ((top + bottom) // 2, left)
    smears, groups = ndimage.label(canvas)[0], dict[int, list[int]]()
    for blot, centre in centres.items():
        groups.setdefault(smears[centre], []).append(blot)
    return sorted(groups.values(), key=len, reverse=True)[:_MOST_GROUPS]


def _with_marks(groups: list[list[int]], boxes: np.ndarray) -> list[list[int]]:
    """Dots, accents and stray words join the nearest larger group, until none is left to join.

    A line's reach is measured without its marks, or it would creep into the next line.
    """
    marks = np.zeros(len(boxes), bool)
    while len(groups) > 1:
        left, top, right, bottom = np.array([_around(boxes[group]) for group in groups]).T
        _, head, _, foot = np.array([_around(boxes[group][~marks[group]]) for group in groups]).T
        height, middle = bottom - top, (top + bottom) / 2
        size = height * (right - left) + np.linspace(0, 0.5, len(groups))  # no two are equal
        hosts = list(range(len(groups)))
        for one in np.argsort(-size).tolist():
            aside = np.maximum(left - right[one], left[one] - right).clip(0) / height
            off = np.abs(middle - middle[one]) / height
            is_mark = (height[one] < 0.45 * height) & (off < 0.85) & (aside < 0.3)
            is_word = (height[one] < 1.6 * height) & (off < 0.45) & (aside < 0.8)
            is_in_reach = np.abs((head + foot) / 2 - middle[one]) < foot - head
            is_small = (height[one] < 0.8 * height) & (right[one] - left[one] < 1.5 * height)
            is_after = (left[one] >= right - 0.2 * height) & (aside < 0.3)
            is_raised = is_small & is_after & (middle[one] < middle) & (off < 0.7)
            may_join = (is_mark | is_word | is_raised) & is_in_reach & (size > size[one])
            near = np.where(may_join, off + aside, np.inf)
            if np.isfinite(near.min()):
                hosts[one] = hosts[near.argmin()]
                marks[groups[one]] |= ~is_word[near.argmin()]
        joined: dict[int, list[int]] = {}
        for host, group in zip(hosts, groups, strict=True):
            joined.setdefault(host, []).extend(group)
        if len(joined) == len(groups):
            break
        groups = list(joined.values())
    return groups


def _is_grain(boxes: np.ndarray) -> bool:
    _left, top, _right, bottom = _around(boxes)
    return bool(bottom - top > _GRAIN * np.percentile(boxes[:, 3] - boxes[:, 1], 80))


def _around(boxes: np.ndarray) -> list[int]:
    return [*boxes[:, :2].min(0).tolist(), *boxes[:, 2:].max(0).tolist()]


def _cut_out(
    pixels: np.ndarray, blots: np.ndarray, members: list[int], boxes: np.ndarray
) -> InkLine:
    left, top, right, bottom = _around(boxes[members])
    left, top, right, bottom = max(left - 1, 0), max(top - 1, 0), right + 1, bottom + 1
    inside = blots[top:bottom, left:right]
    others = ndimage.binary_dilation((inside > 0) & ~np.isin(inside - 1, members))
    own = pixels[top * _STEP : bottom * _STEP, left * _STEP : right * _STEP].copy()
    own[others.repeat(_STEP, 0).repeat(_STEP, 1)[: own.shape[0], : own.shape[1]]] = 255
    return InkLine(left * _STEP, top * _STEP, right * _STEP, bottom * _STEP, Image.fromarray(own))


def in_rows(lines: Sequence[InkLine], from_right: bool) -> Iterator[list[InkLine]]:
    """Columns of prose are read one after the other, and a table row by row."""
    waiting = [list(lines)] if lines else []
    while waiting:
        part = waiting.pop()
        sides = _halves(part, [(line.left, line.right) for line in part])
        middles = [(n.top + n.height // 4, n.bottom - n.height // 4) for n in part]
        if sides and all(map(_is_prose, sides)):
            waiting += sides if from_right else sides[::-1]
        elif halves := _halves(part, middles):
            waiting += halves[::-1]
        else:
            yield sorted(part, key=lambda line: line.left, reverse=from_right)


def _is_prose(lines: list[InkLine]) -> bool:
    return len(lines) > 2 and median(line.width / line.height for line in lines) > _PROSE


def _halves(lines: list[InkLine], spans: list[tuple[int, int]]) -> list[list[InkLine]]:
    """The lines before and after the widest gap between their spans. Nothing if there is none."""
    order = np.argsort([start for start, _ in spans], kind="stable")
    starts, ends = np.array(spans)[order].T
    gaps = starts[1:] - np.maximum.accumulate(ends)[:-1]
    if not len(gaps) or gaps.max() <= 0:
        return []
    return [[lines[at] for at in half] for half in np.split(order, [gaps.argmax() + 1])]
