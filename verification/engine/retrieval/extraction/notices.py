"""The words with which sites turn a reader away."""

import re

from verification.engine.languages import in_any_language, tables
from verification.engine.retrieval.results import PageStatus
from verification.engine.text.normalise import normalise

_LONGEST = 400  # characters; a longer line is a paragraph that mentions one


def pattern(table: str, key: str) -> re.Pattern[str]:
    """One entry of all the language files, for searching normalised text."""
    return re.compile(normalise("|".join(in_any_language(table, key))))


_NOTICES = {PageStatus(key): pattern("notice", key) for key in tables("en")["notice"]}
_HINTS = {PageStatus(key): pattern("notice_hint", key) for key in tables("en")["notice_hint"]}
COOKIE_WORDS = pattern("page", "consent")


def notice_in(line: str) -> PageStatus | None:
    if not line or len(line) > _LONGEST:
        return None
    text = re.sub('"[^"]*"', "", normalise(line))  # an article may quote one
    return next((status for status, notice in _NOTICES.items() if notice.search(text)), None)


def hint_in(text: str) -> PageStatus | None:
    text = normalise(text)
    return next((status for status, hint in _HINTS.items() if hint.search(text)), None)


def is_only_notice(title: str) -> bool:
    """Whether a title is a notice and little else, unlike a headline that quotes one."""
    text = normalise(title)
    found = (notice.search(text) for notice in _NOTICES.values())
    return any(match and len(text) - len(match[0]) < 16 for match in found)
