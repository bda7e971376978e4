"""Leave out what Tesseract makes of emoji, which it reads as letters and digits.

They are not painted out beforehand, because a bold red figure in a JPEG file looks much like one.
"""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from verification.engine.images.lines import InkLine
from verification.engine.images.tesseract import Word

_BRIGHT = 90  # levels between a pixel's strongest and weakest channel
_FILLED = 0.25  # of an emoji's place is of a bright colour
_WIDEST = 3.5  # times the line's height
_LEGIBLE = 80  # the confidence from which a word of several letters, or a figure, always stays


def without_emoji(words: Sequence[Word], line: InkLine, colours: Image.Image) -> list[Word]:
    """`colours` is the picture, at the size of the ink that the line was found in."""
    pixels = np.asarray(colours.crop(line.box))
    is_bright = np.ptp(pixels, axis=2) > _BRIGHT

    def is_emoji(word: Word) -> bool:
        place = is_bright[:, word.left : word.right]
        is_legible = word.confidence >= _LEGIBLE and (len(word.text) > 1 or word.text.isdigit())
        if is_legible or not 0.7 < place.shape[1] / line.height < _WIDEST:
            return False
        # In a coloured line, or on a coloured ground, colour tells nothing.
        return bool(place.mean() > max(_FILLED, 2 * is_bright.mean()))

    return [word for word in words if not is_emoji(word)]
