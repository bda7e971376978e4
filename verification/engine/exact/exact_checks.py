"""Try each exact check that fits a claim on one page."""

from collections.abc import Iterator
from dataclasses import replace

from verification.engine.exact.arithmetic import check_change, check_share, check_sum
from verification.engine.exact.cells import check_cell
from verification.engine.exact.claimed_comparisons import check_comparison, read_comparisons
from verification.engine.exact.findings import Finding, Outcome
from verification.engine.exact.page_text import PageText
from verification.engine.exact.quotes import check_quote, read_quote
from verification.engine.exact.setting import ClaimOnPage
from verification.engine.exact.wording import Wording
from verification.engine.languages import LANGUAGES
from verification.engine.learning.model import Model
from verification.engine.text.quantities.agreement import (
    Agreement,
    compare_quantities,
    states_amount,
)

__all__ = ["PageText", "check_exactly"]

LONGEST_CLAIM = 1000  # characters


def check_exactly(claim: str, language: str, page: PageText, names_model: Model) -> Finding | None:
    """What the page settles of the claim beyond doubt. `names_model` is that of `entities`."""
    if language not in LANGUAGES or len(claim) > LONGEST_CLAIM or not page.sentences:
        return None
    if language != page.language:
        if " | " not in page.text:
            return None
        page = replace(page, language=language)  # a table has too few words to tell its language by
    case = ClaimOnPage(Wording(claim, language), page, names_model)
    if (quote := read_quote(case.claim)) and (found := check_quote(case, quote)):
        return found
    spent = {index for figure in case.claim.figures for index in range(figure.first, figure.stop)}
    if set(case.claim.tagged("negation")) - spent or case.claim.find("speech"):
        return None
    found = next(filter(None, _calculations(case)), None)
    overruled = found and found.outcome is not Outcome.CONFIRMS and _is_stated(case)
    return None if overruled else found


def _calculations(case: ClaimOnPage) -> Iterator[Finding | None]:
    comparisons = read_comparisons(case.claim)
    yield from (check_comparison(case, comparison) for comparison in comparisons)
    if all(comparison.in_time for comparison in comparisons):
        yield from (check(case) for check in (check_cell, check_change, check_sum, check_share))


def _is_stated(case: ClaimOnPage) -> bool:
    """Whether a sentence gives the claim's own figure. The page may know what the sum does not."""
    claim, language = case.claim.text, case.claim.language
    sentences = {fact.sentence.text for fact in case.stated}
    return states_amount(claim, language) and any(
        compare_quantities(claim, language, sentence, language).agreement is Agreement.AGREES
        for sentence in sentences
    )
