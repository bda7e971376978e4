"""Whether a page is about what a claim is about. A check decides nothing unless it is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from verification.engine.exact.findings import Span
from verification.engine.exact.page_text import PageText
from verification.engine.exact.prose_figures import Stated, stated_figures
from verification.engine.exact.tables import Table, read_tables
from verification.engine.exact.wording import Wording, covered, terms_of
from verification.engine.learning.model import Model
from verification.engine.text.names.gazetteer import cue_of
from verification.engine.text.names.mentions import Name, missing_names
from verification.engine.text.names.tagger import find_names
from verification.engine.text.quantities.dates import Day
from verification.engine.text.quantities.figures import DATE, Figure
from verification.engine.text.quantities.values import Fit, fit

_RETOLD = 0.75  # of the words of a phrase
_LONG_RETELLING = 6  # words; with so many in common, a few may be other words for the same
_NEARLY_ALL = 0.75


@dataclass(frozen=True)
class ClaimOnPage:
    """One claim and one page."""

    claim: Wording
    page: PageText
    names_model: Model

    @cached_property
    def names(self) -> list[Name]:
        return names_of(self.claim, self.names_model)

    def names_in(self, terms: Iterable[int]) -> list[Name]:
        starts = [self.claim.terms[index].start for index in terms]
        return [name for name in self.names if any(name.start <= s < name.end for s in starts)]

    def words_of(self, name: Name) -> frozenset[str]:
        terms = self.claim.terms
        return self.claim.subject(
            i for i in self.claim.all if name.start <= terms[i].start < name.end
        )

    @cached_property
    def name_words(self) -> frozenset[str]:
        return frozenset[str]().union(*map(self.words_of, self.names))

    @cached_property
    def tables(self) -> list[Table]:
        return list(read_tables(self.page))

    @cached_property
    def stated(self) -> list[Stated]:
        return stated_figures(self.page, self.claim.text)

    def is_timely(self, claimed: Sequence[Day], found: Sequence[Day]) -> bool:
        """Whether a figure is for the claim's period. Without a date, it is for the page's own."""
        if not found and (published := self.page.published):
            found = [Day(published.year, published.month)]
        return all(any(day.is_given_by(other) for other in found) for day in claimed)

    def is_retold(self, terms: Sequence[int], found: frozenset[str]) -> bool:
        """Whether these words of the page say what these terms of the claim say.

        Each phrase of the claim must be there, except names and asides such as "in its big refit".
        """
        claim, words = self.claim, self.claim.subject(terms) - self.name_words
        if not words:
            return bool(self.name_words & found)
        if words & found and found <= claim.subject() | {"=up", "=down"}:
            found |= Wording(self.page.title, claim.language).subject()  # "Its deficit grew"
        if len(words & found) >= _LONG_RETELLING and covered(words, found) >= _NEARLY_ALL:
            return True
        asides = {span.stop for span in claim.find("preposition")}
        start = 0
        for has_meaning, run in groupby(terms, lambda index: bool(claim.subject([index]))):
            phrase = list(run)
            if not has_meaning:
                start = phrase[0]
                continue
            own = claim.subject(phrase) - self.name_words
            is_aside = (
                not own & found
                and own == claim.subject(phrase)
                and asides.intersection(range(start, phrase[0] + 1))
                and self.page.closest(claim.terms[phrase[-1]].word, 1)
            )
            if covered(own, found) < _RETOLD and not is_aside:
                return False
        return covered(words, found) >= 0.5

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


def names_of(wording: Wording, model: Model) -> list[Name]:
    """The tagger misses some names, so countries and capitals within a sentence count too."""
    language = wording.language
    found = find_names(wording.text, language, model)
    for index, term in enumerate(wording.terms):
        written = wording.text[term.start : term.end]
        capital = index and written[0].isupper() and not (term.tags or cue_of(term.word, language))
        taken = any(name.start <= term.start < name.end for name in found)
        if (capital or wording.is_country(index)) and wording.subject([index]) and not taken:
            found.append(Name(term.start, term.end, written, "ORG", language))
    return found
