"""Convert a text character by character, several times as fast as `str.translate`."""

import sys
from collections.abc import Callable

import numpy as np

_SHORT = 60  # characters; for fewer, and for ASCII, `str.translate` is the quicker
_WIDE = "utf-32-le", "surrogatepass"
_UNSETTLED, _DROPPED = "\0", "\1"


class Conversion(dict[int, str]):
    """It works out each character when it first meets it. None may become a control character."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        super().__init__()
        self._convert = convert
        # Zero stands for a character that is new, or that becomes several.
        self._codes = np.zeros(sys.maxunicode + 1, "<u4")

    def __missing__(self, code: int) -> str:
        self[code] = converted = self._convert(chr(code))
        if len(converted) < 2:
            self._codes[code] = ord(converted or _DROPPED)
        return converted

    def __call__(self, text: str) -> str:
        if len(text) < _SHORT or text.isascii():
            return text.translate(self)
        given = np.frombuffer(text.encode(*_WIDE), "<u4")
        codes = self._codes[given]
        first, *rest = str(codes.tobytes(), *_WIDE).replace(_DROPPED, "").split(_UNSETTLED)
        between = given[codes == 0].tolist() if rest else []
        return first + "".join(self[code] + run for code, run in zip(between, rest, strict=True))
