"""Try each exact check that fits a claim on one page."""

from verification.engine.exact.findings import Finding
from verification.engine.exact.page import PageText
from verification.engine.exact.quotes import check_quote, read_quote
from verification.engine.exact.setting import Case
from verification.engine.exact.wording import Wording
from verification.engine.languages import LANGUAGES
from verification.engine.learning.model import Model

__all__ = ["PageText", "check_exactly"]

LONGEST_CLAIM = 1000  # characters


def check_exactly(claim: str, language: str, page: PageText, names_model: Model) -> Finding | None:
    """What the page settles of the claim beyond doubt. `names_model` is that of `entities`."""
    if language != page.language or language not in LANGUAGES or len(claim) > LONGEST_CLAIM:
        return None
    case = Case(Wording(claim, language), page, names_model)
    if quote := read_quote(case.claim):
        return check_quote(case, quote)
    return None
