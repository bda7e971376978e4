"""The core claim: the plain statement in a post, a forward, a speech or a question."""

import re

from verification.engine.tools import Tools

_MARKUP = re.compile("[\U0001f000-\U0001faff\u2600-\u27bf\ufe0f]|(?:\\s#\\w+)+\\s*$")


def core_claim(text: str, language: str, tools: Tools) -> str:
    """A claim that is plain already comes back as it is."""
    return " ".join(_MARKUP.sub(" ", text).split()) or text
