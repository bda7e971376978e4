"""One key for the many ways in which a name is printed above an article."""

import re

from verification.engine.text.normalise import normalise
from verification.engine.text.words import words

_LEADS = (
    "written by|reported by|reporting by|story by|words by|by|author|escrito por|por|autora|autor"
    "|γράφει ο|γράφει η|ρεπορτάζ|από τον|από την|του|της"
    "|بقلم|كتبته|كتبه|كتبت|كتب|إعداد|تقرير|تحریر|رپورٹ|از"
)
_LEAD = re.compile(rf"^\W*(?:{normalise(_LEADS)})\b[\s:.-]+")
_ROLE = re.compile(r"\s*(?:[(|•·]| - ).*")  # "Ana Ruiz (Madrid)", "Ana Ruiz | Health desk"
# A comma leads to a job title as often as to a second name, so it is told by the words after it.
_JOB = re.compile(
    r",[^,]*\b(?:correspondent|reporter|editor|editora|writer|columnist|contributor|staff|news"
    r"|corresponsal|periodista|redactor|redactora|δημοσιογραφοσ|ανταποκριτησ"
    r"|مراسل|مراسله|نامه نگار)\b.*"
)
_SPLIT_NAME = re.compile(r"\b(عبد|ابو) ")  # written with and without a space


def byline_key(byline: str) -> str:
    """Equal for "By ANA RUÍZ, Staff Writer" and "Ruiz, Ana". A joint byline has its own key."""
    name = _JOB.sub("", _ROLE.sub("", _LEAD.sub("", normalise(byline[:200]))))
    return " ".join(sorted(words(_SPLIT_NAME.sub(r"\1", name))))[:200]
