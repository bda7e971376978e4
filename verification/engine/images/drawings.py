"""Take a table's rules, a frame, a stamp's ring or a signature out of the ink.

Each is one high blot, to which all the lines of writing in and around it would be joined.
"""

import numpy as np
from PIL import Image
from scipy import ndimage

from verification.engine.images.ink import DARK

_STEP = 2  # blots are found at this fraction of the size
_LOWEST = 14  # steps
_SPARSE, _FLIMSY = 0.3, 0.11  # of its box is ink, in a frame and in any other drawing
_THIN = 28  # a drawing is so many times higher than its stroke is thick
_STRAIGHT = 0.75  # of a frame's ink lies in straight runs
_LONGEST_STROKE = 20  # steps; a longer straight run is no part of a letter that touches a frame
_FEWEST_HELD = 4  # blots inside a frame
_MOST = 100  # blots that are looked at; a photo has any number


def without_drawings(ink: Image.Image) -> Image.Image:
    blots, _count = ndimage.label(np.asarray(ink.reduce(_STEP)) < DARK, np.ones((3, 3)))
    high = [
        (label, place)
        for label, place in enumerate(ndimage.find_objects(blots), 1)
        if place[0].stop - place[0].start >= _LOWEST
    ]
    drawn = np.zeros(blots.shape, bool)
    for label, place in sorted(high, key=lambda one: -blots[one[1]].size)[:_MOST]:
        if (own := blots[place] == label).mean() < _SPARSE:
            drawn[place] |= _drawn_part(own, blots[place])
    if not drawn.any():
        return ink
    with_fringe = ndimage.maximum_filter(drawn, 3) & (drawn | (blots == 0))
    mask = Image.fromarray(with_fringe).resize(ink.size, Image.Resampling.NEAREST)
    return Image.composite(Image.new("L", ink.size, 255), ink, mask)


def _drawn_part(own: np.ndarray, in_box: np.ndarray) -> np.ndarray:
    """Of a frame only the rules go, so that a figure which touches one keeps all its digits."""
    edge = own & ~ndimage.minimum_filter(own, 3, mode="constant")
    is_thin = own.mean() < _FLIMSY and len(own) > _THIN * max(2 * own.sum() / edge.sum() - 1, 1)
    rules = own & (_in_runs(own) | _in_runs(own.T).T)
    if rules.sum() > _STRAIGHT * own.sum() and (is_thin or _is_frame(own, in_box)):
        return np.asarray(rules)
    return np.asarray(own & is_thin)


def _in_runs(own: np.ndarray) -> np.ndarray:
    """Where it runs straight across. A scanned rule may waver by a step."""
    wide = ndimage.maximum_filter1d(own, 3, axis=0)
    middles = ndimage.minimum_filter1d(wide, _LONGEST_STROKE | 1, mode="constant")
    return np.asarray(ndimage.maximum_filter1d(middles, _LONGEST_STROKE | 1))


def _is_frame(own: np.ndarray, in_box: np.ndarray) -> bool:
    """An Arabic word is straight too, and has dots in its box, but does not enclose them."""
    return len(np.unique(in_box[ndimage.binary_fill_holes(own) & ~own])) > _FEWEST_HELD
