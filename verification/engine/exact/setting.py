"""Whether a page is about what a claim is about. A check decides nothing unless it is."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from verification.engine.exact.findings import Span
from verification.engine.exact.page import PageText
from verification.engine.exact.wording import Wording, covered, terms_of
from verification.engine.learning.model import Model
from verification.engine.text.names.mentions import Name, missing_names
from verification.engine.text.names.tagger import find_names
from verification.engine.text.quantities.dates import Day
from verification.engine.text.quantities.figures import DATE, Figure
from verification.engine.text.quantities.values import Fit, fit


@dataclass(frozen=True)
class Case:
    """One claim and one page."""

    claim: Wording
    page: PageText
    names_model: Model

    @cached_property
    def names(self) -> list[Name]:
        return find_names(self.claim.text, self.claim.language, self.names_model)

    def names_in(self, terms: Iterable[int]) -> list[Name]:
        starts = [self.claim.terms[index].start for index in terms]
        return [name for name in self.names if any(name.start <= s < name.end for s in starts)]

    def is_borne_out(self, terms: Iterable[int], spans: Iterable[Span], share: float) -> bool:
        """Whether the page has, around these spans, the names and figures in these terms of the
        claim, and this share of their other words."""
        terms, text = set(terms), self.page.setting(spans)
        if missing_names(self.names_in(terms), text, self.page.language):
            return False
        setting = Wording(text, self.page.language)
        found = setting.figures
        if self.page.published:
            found = [*found, Figure(0, 0, DATE, days=(Day(*self.page.published.timetuple()[:3]),))]
        return covered(self.claim.subject(terms), setting.subject()) >= share and all(
            any(f.dimension == figure.dimension and fit(figure, f) is Fit.SAME for f in found)
            for figure in self.claim.figures
            if terms.issuperset(terms_of(figure))
        )
