"""A stretch of text as terms, with its cues, its figures and its subject."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable
from functools import cached_property, lru_cache
from itertools import accumulate, product

from verification.engine.exact.findings import Span
from verification.engine.languages import listed, tables
from verification.engine.text.names.gazetteer import places, roots
from verification.engine.text.normalise import normalise
from verification.engine.text.quantities.dates import Day
from verification.engine.text.quantities.figures import DATE, Figure, figures_in
from verification.engine.text.quantities.stated_figures import StatedFigure, read
from verification.engine.text.terms import Term, lexicon, read_terms
from verification.engine.text.words import keywords, words


class Wording:
    """A `range` stands for the terms with those indices. Spans count from `offset`."""

    def __init__(self, text: str, language: str, offset: int = 0) -> None:
        self.text, self.language, self.offset = text, language, offset
        self.terms = read_terms(text, language)
        self.all = range(len(self.terms))
        self._plain = " ".join(term.word for term in self.terms)
        self._starts = list(accumulate((len(term.word) + 1 for term in self.terms), initial=0))

    @cached_property
    def figures(self) -> list[Figure]:
        return figures_in(self.terms, self.language)

    @property
    def amounts(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.dimension != DATE]

    @property
    def statements(self) -> list[StatedFigure]:
        return read(self.text, self.language).statements

    def days(self, within: Container[int] | None = None) -> tuple[Day, ...]:
        dates = (f for f in self.figures if f.days and (within is None or f.first in within))
        return tuple(figure.days[0] for figure in dates)

    def item_beside(self, terms: Iterable[int]) -> list[int]:
        """The first of these terms that is a date or carries meaning: one item of a list."""
        return [index for index in terms if self.subject([index]) or self.days([index])][:1]

    def find(self, name: str, within: range | None = None) -> list[range]:
        """Each place where one of the lexicon's `exact` cues stands."""
        found = (
            range(bisect_right(self._starts, m.start()) - 1, bisect_left(self._starts, m.end()))
            for m in cue(name, self.language).finditer(self._plain)
        )
        return [terms for terms in found if within is None or terms[0] in within]

    def tagged(self, table: str, within: Iterable[int] | None = None) -> list[int]:
        return [i for i in (self.all if within is None else within) if table in self.terms[i].tags]

    def subject(self, within: Iterable[int] | None = None) -> frozenset[str]:
        """The words that carry meaning, less figures and words that any statistic might have."""
        indices = self.all if within is None else within
        return frozenset(filter(None, (self._meanings[index] for index in indices)))

    @cached_property
    def _meanings(self) -> list[str]:
        spent = {i for figure in self.figures for i in range(figure.first, figure.stop)}
        spent.update(*self.find("light"))
        known = {found[0]: "=joined" for found in self.find("joining")}
        for index, length in product(self.all, (1, 2, 3)):  # the United States, the US
            name = self.all[index : index + length]
            code = places(self.language).get(tuple(self.terms[i].word for i in name))
            if code and not self.text[self.terms[index].start].islower():
                known |= dict.fromkeys(name, f"={code}")
        return [
            known.get(index) or ("" if index in spent else _meaning(term, self.language))
            for index, term in enumerate(self.terms)
        ]

    def is_country(self, index: int) -> bool:
        is_code = re.fullmatch("=[A-Z]{2}", self._meanings[index])
        return bool(is_code or countries(self.terms[index].word, self.language))

    def span(self, terms: range) -> Span:
        return self.offset + self.terms[terms[0]].start, self.offset + self.terms[terms[-1]].end

    def written(self, terms: range) -> str:
        return self.text[self.terms[terms[0]].start : self.terms[terms[-1]].end] if terms else ""


def terms_of(figure: Figure) -> range:
    return range(figure.first, figure.stop)


def countries(text: str, language: str) -> set[str]:
    """The codes of the countries that a text names in one word, also as in "the Greek minister"."""
    known = _country_roots(language)
    return {known[root] for word in words(text) for root in roots(word, language) if root in known}


@lru_cache(maxsize=8)
def _country_roots(language: str) -> dict[str, str]:
    named = ((name[0], code) for name, code in places(language).items() if len(name) == 1)
    return {
        r: code for word, code in named if len(code) == 2 < len(word) for r in roots(word, language)
    }


def covered(ours: frozenset[str], by: frozenset[str]) -> float:
    return len(ours & by) / len(ours) if ours else 1.0


@lru_cache(maxsize=512)
def cue(name: str, language: str) -> re.Pattern[str]:
    """The pattern for normalised text. In a language without that cue, it matches nothing."""
    entries = listed(tables(language).get("exact", {}).get(name) or ["(?!)"])
    choices = "|".join(sorted(map(normalise, entries), key=len, reverse=True))
    clitics = "|".join(lexicon(language).clitics)
    return re.compile(rf"\b(?:{clitics})?(?:{choices})\b")


def _meaning(term: Term, language: str) -> str:
    if "weak" in term.tags or term.tags.keys() & {"scale", "bound", "bound_after", "pause"}:
        return ""
    shared = (term.tags.get(table) for table in ("event", "direction", "period", "rate"))
    return next((f"={meaning}" for meaning in shared if meaning), "") or _stem(term.word, language)


@lru_cache(maxsize=50_000)
def _stem(word: str, language: str) -> str:
    """A word's stem, or the meaning that the lexicon says it shares with others."""
    stems = keywords(word, language)
    if not stems or (len(stems[0]) < 2 and not word.isdecimal()):
        return ""
    meaning = lexicon(language).thing(word) or places(language).get((word,))
    return f"={meaning}" if meaning else stems[0]
