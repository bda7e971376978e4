"""What a line's shape says about it."""

import re

_ENDED = re.compile(r"[.!?؟۔:;…][\"”»’']?$")
_LONGEST_HEADING = 120  # characters


def is_ended(words: str) -> bool:
    return bool(_ENDED.search(words))


def is_heading(line: str) -> bool:
    return 0 < len(line) <= _LONGEST_HEADING and not is_ended(line)
