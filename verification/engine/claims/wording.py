"""A sentence without the trappings of social media, which say nothing of its worth as a claim."""

import re

from verification.engine.text.normalise import tidy

_LONGEST = 1000  # characters; a claim makes itself known well before this
_TRAPPINGS = re.compile(r"https?://\S+|@\w+|[#_]")


def plain_wording(text: str) -> str:
    return " ".join(tidy(_TRAPPINGS.sub(" ", text[:_LONGEST])).split())
