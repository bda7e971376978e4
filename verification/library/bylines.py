"""One key for the many ways in which a name is printed above an article."""

import re

from verification.engine.text.normalise import any_of, normalise
from verification.engine.text.words import words

_LEAD = re.compile(rf"^\W*{any_of('byline', 'lead')}\b[\s:.-]+")
_ROLE = re.compile(r"\s*(?:[(|•·]| - ).*")  # "Ana Ruiz (Madrid)", "Ana Ruiz | Health desk"
# A comma leads to a job title as often as to a second name, so it is told by the words after it.
_JOB = re.compile(rf",[^,]*\b{any_of('byline', 'job')}\b.*")
_SPLIT_NAME = re.compile(rf"\b({any_of('byline', 'joined')}) ")  # written with and without a space


def byline_key(byline: str) -> str:
    """Equal for "By ANA RUÍZ, Staff Writer" and "Ruiz, Ana". A joint byline has its own key."""
    name = _JOB.sub("", _ROLE.sub("", _LEAD.sub("", normalise(byline[:200]))))
    return " ".join(sorted(words(_SPLIT_NAME.sub(r"\1", name))))[:200]
