"""Bylines that name no one person, and so have no style to compare."""

import re

from verification.engine.text.normalise import any_of, normalise

_AGENCY = re.compile(rf"\b{any_of('byline', 'agency')}\b")


def is_agency(byline: str) -> bool:
    """Whether it names an agency or a desk, alone or beside a person."""
    return _AGENCY.search(normalise(byline)) is not None
