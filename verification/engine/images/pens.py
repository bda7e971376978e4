"""How strongly a line is written. An app sets its own words fainter than the post's."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from verification.engine.images.lines import InkLine

_CORE = 97  # the percentile of a line's pixels that lies in the middle of its strokes
_SAME_GROUND = 24  # levels, in any channel
_FAINTER = 0.78


class Pen(NamedTuple):
    ground: tuple[int, ...]
    strength: float  # in the channel that differs most from the ground, so red is not faint

    def is_fainter_than(self, other: "Pen") -> bool:
        """Only on one ground, since white on a blue bubble is weaker than black on a grey one."""
        apart = max(abs(a - b) for a, b in zip(self.ground, other.ground, strict=True))
        return apart <= _SAME_GROUND and self.strength < _FAINTER * other.strength


def pen_of(line: InkLine, colours: Image.Image) -> Pen:
    """`colours` is the picture as its ink lies. Most of the line counts, and not its emoji."""
    pixels = np.asarray(colours.crop(line.box), np.int16)[:, ::2]
    ground = np.median(pixels.reshape(-1, 3)[::8], axis=0).astype(np.int16)
    pieces = max(line.width // (2 * line.height), 1)
    stretches = np.array_split(np.abs(pixels - ground).max(axis=2), pieces, axis=1)
    strength = np.median([np.percentile(stretch, _CORE) for stretch in stretches])
    return Pen(tuple(ground.tolist()), float(strength))
