"""Turn a picture's writing into black on white, whatever its colours.

One screenshot can have white letters on a green bar and grey ones on white, so the background is
found around each place.
"""

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

DARK = 140  # the grey level below which a pixel of the result is ink

_NARROWEST = 1100  # pixels; a smaller picture is enlarged, or its letters would run together
_MOST_PIXELS = 9_000_000
_STROKE = 1 / 40  # of the narrower side, or of _NARROWEST in a strip; anything thicker is a shape
_COARSE = 4  # the background is found at this fraction of the size
_FAINTEST = 70  # grey levels between letters and their background
_NOISE = 0.12  # of that difference
_ANGLES = np.arange(-6, 6.1, 0.25)  # degrees
_CLEARLY = 1.08


def ink_of(picture: Image.Image) -> Image.Image:
    grey = _scaled(picture.convert("L"))
    stroke = max(round(max(min(grey.size), _NARROWEST) * _STROKE / _COARSE), 3) | 1
    small = grey.reduce(_COARSE)
    coarse = np.asarray(small)
    # Closing wipes out dark writing, and opening light writing. Neither moves a shape's edge.
    under_dark = ndimage.grey_closing(coarse, stroke)
    under_light = ndimage.grey_opening(coarse, stroke)
    usual = small.reduce(2).filter(ImageFilter.MedianFilter(stroke + 2)).resize(small.size)
    is_light = 2 * np.asarray(usual, np.int16) < under_dark.astype(np.int16) + under_light

    pixels = np.asarray(grey, np.int16)
    darker = _enlarged(ndimage.minimum_filter(under_dark, 3), grey) - pixels
    lighter = pixels - _enlarged(ndimage.maximum_filter(under_light, 3), grey)
    ink = np.where(_enlarged(is_light.astype(np.uint8), grey), lighter, darker).clip(0)

    strongest = ndimage.maximum_filter(_strongest(ink), 2 * stroke).clip(_FAINTEST)
    share = ink / _enlarged(strongest, grey).astype(np.float32)
    paper = ((1 - share) / (1 - _NOISE)).clip(0, 1)
    return _levelled(Image.fromarray((255 * paper).astype(np.uint8)))


def _levelled(ink: Image.Image) -> Image.Image:
    """A scan is seldom straight. It is turned by the angle at which the ink piles up in rows."""
    ys, xs = np.nonzero(np.asarray(ink)[::2, ::4] < DARK)
    if not len(ys):
        return ink

    def piling(degrees: float) -> float:
        rows = (ys - 2 * xs * np.tan(np.radians(degrees))).round().astype(int)
        return float(np.square(np.bincount(rows - rows.min())).sum())

    best = max(_ANGLES, key=piling)
    if piling(best) < _CLEARLY * piling(0):
        return ink
    return ink.rotate(best, Image.Resampling.BICUBIC, expand=True, fillcolor=255)


def _scaled(grey: Image.Image) -> Image.Image:
    scale = min(
        max(_NARROWEST / grey.width, 1), 4, (_MOST_PIXELS / grey.width / grey.height) ** 0.5
    )
    size = [max(round(side * scale / _COARSE), 2) * _COARSE for side in grey.size]
    return grey.resize((size[0], size[1]), Image.Resampling.LANCZOS)


def _enlarged(coarse: np.ndarray, like: Image.Image) -> np.ndarray:
    return np.asarray(Image.fromarray(coarse).resize(like.size, Image.Resampling.NEAREST))


def _strongest(ink: np.ndarray) -> np.ndarray:
    """In each coarse cell. Its diagonal is enough, since every stroke crosses some."""
    diagonal = [ink[at::_COARSE, at::_COARSE] for at in range(_COARSE)]
    return np.asarray(np.maximum.reduce(diagonal), np.uint8)
