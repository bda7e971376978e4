"""What each figure, rise or fall in a text is said of: its subject, period and rate."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from verification.engine.text.quantities.dates import Day
from verification.engine.text.quantities.figures import COUNT, DATE, Figure, figures_in
from verification.engine.text.sentences import split_sentences
from verification.engine.text.terms import Term, at, lexicon, read_terms
from verification.engine.text.words import keywords

DIRECTION = "direction"
SHARED = "="  # starts a word that is the same in every language: "=cost"
_NO_SUBJECT = {"direction", "period", "rate", "bound", "bound_after", "negation", "pause", "role"}
_REACH = 30  # terms on either side of a figure, at most


@dataclass(frozen=True)
class StatedFigure:
    """One figure or direction in its setting. Words are stems, or `SHARED` meanings."""

    figure: Figure
    start: int
    end: int
    direction: str  # up or down, if the figure's dimension is DIRECTION
    before: tuple[str, ...]  # the clause's words, nearest first
    after: tuple[str, ...]
    noun: str  # what is counted
    sentence: frozenset[str]
    days: tuple[Day, ...]  # when it holds
    periods: frozenset[str]
    rate: str
    role: str
    subgroup: str  # "youth", as against everyone
    event: str  # for a date: what happened then, if that happens only once
    negated: bool
    changes: bool  # its clause speaks of a rise or a fall

    @property
    def clause(self) -> frozenset[str]:
        return frozenset(self.before + self.after)


class TextStatements:
    """A text, read once for all its statements."""

    def __init__(self, text: str, language: str) -> None:
        self.text, self.language = text, language
        self.terms = read_terms(text, language)
        figures = figures_in(self.terms, language)
        self._figure_at = {
            i: figure for figure in figures for i in range(figure.first, figure.stop)
        }
        starts = [start for start, _ in split_sentences(text, language)]
        self._sentence = [bisect_right(starts, term.start) for term in self.terms]
        self._clause = list(accumulate(map(self._opens_clause, range(len(self.terms)))))
        self._words = [self._word(index) for index in range(len(self.terms))]
        self.words = frozenset(filter(None, self._words))
        turns = [
            Figure(index, index + 1, DIRECTION)
            for index, term in enumerate(self.terms)
            if DIRECTION in term.tags and index not in self._figure_at
        ]
        self.statements = [self._statement(figure) for figure in figures + turns]

    def written(self, statement: StatedFigure) -> str:
        return self.text[statement.start : statement.end]

    def _opens_clause(self, index: int) -> bool:
        term = self.terms[index]
        # Arabic joins "and" to the next word: مقتل خمسة وإصابة عشرة.
        joined = term.word.startswith("و") and (
            "negation" in term.tags or lexicon(self.language).thing(term.word[1:])
        )
        pauses = bool("pause" in term.tags or joined) and index not in self._figure_at
        return pauses or self._sentence[index] != self._sentence[index - 1]

    def _word(self, index: int) -> str:
        term = self.terms[index]
        if index in self._figure_at or term.tags.keys() & _NO_SUBJECT or "weak" in term.tags:
            return ""
        stems = keywords(term.word, self.language)
        if not stems or len(stems[0]) < 2:
            return ""
        meaning = lexicon(self.language).thing(term.word) or term.tags.get("event")
        return SHARED + meaning if meaning else stems[0]

    def _around(self, figure: Figure, parts: Sequence[int]) -> list[int]:
        """The indices of the terms in the figure's own clause or sentence, nearest first."""
        reach = range(max(figure.first - _REACH, 0), min(figure.stop + _REACH, len(parts)))
        inside = [index for index in reach if parts[index] == parts[figure.first]]
        return sorted(inside, key=lambda i: max(figure.first - i, i + 1.5 - figure.stop))

    def _tagged(self, indices: Iterable[int], table: str) -> list[str]:
        return [self.terms[i].tags[table] for i in indices if table in self.terms[i].tags]

    def _statement(self, figure: Figure) -> StatedFigure:
        clause = self._around(figure, self._clause)
        sentence = self._around(figure, self._sentence)
        after = [i for i in clause if i >= figure.stop and self._words[i]]
        timing = self._timing(clause, sentence)
        dates = [self._figure_at[i] for i in timing if i in self._figure_at]
        return StatedFigure(
            figure,
            self.terms[figure.first].start,
            self.terms[figure.stop - 1].end,
            direction=self.terms[figure.first].tags.get(DIRECTION, ""),
            before=tuple(self._words[i] for i in clause if i < figure.first and self._words[i]),
            after=tuple(self._words[i] for i in after),
            noun=self._noun(figure, after),
            sentence=frozenset(filter(None, (self._words[i] for i in sentence))),
            days=tuple(dict.fromkeys(day for date in dates for day in date.days)),
            periods=frozenset(self._tagged(timing, "period")),
            rate=self._rate(figure, clause),
            role=self._role(figure, clause),
            subgroup=next(iter(self._tagged(clause, "subgroup")), ""),
            event=next(iter(self._tagged(clause, "event")), ""),
            negated=bool(self._tagged(clause, "negation")),
            changes=bool(self._tagged(clause, DIRECTION)),
        )

    def _timing(self, clause: list[int], sentence: list[int]) -> list[int]:
        """The terms that say when: the clause's own, or else an opening such as "In 1990,"."""
        if any(self._tells_time(index) for index in clause):
            return clause
        opening = [i for i in sentence if self._clause[i] == self._clause[min(sentence)]]
        return [] if self._tagged(opening, "event") else opening

    def _tells_time(self, index: int) -> bool:
        figure = self._figure_at.get(index)
        return "period" in self.terms[index].tags or bool(figure and figure.dimension == DATE)

    def _noun(self, figure: Figure, after: list[int]) -> str:
        if not after or figure.dimension in (DATE, DIRECTION):
            return ""
        between = self.terms[figure.stop : after[0]]
        adjacent = not between or (len(between) == 1 and _links(between[0], figure))
        return self._words[after[0]] if adjacent else ""

    def _rate(self, figure: Figure, clause: list[int]) -> str:
        for index in range(figure.stop, figure.stop + 3):
            if "per" in at(self.terms, index).tags:
                return at(self.terms, index + 1).word
        return next(iter(self._tagged(clause, "rate")), "")

    def _role(self, figure: Figure, clause: list[int]) -> str:
        before = at(self.terms, figure.first - 1)
        if "article" in before.tags and "role" not in before.tags:
            before = at(self.terms, figure.first - 2)
        role = before.tags.get("role", "")
        if lexicon(self.language).postpositions and role != "part":
            role = at(self.terms, figure.stop).tags.get("role", "")
        if role in ("from", "part"):
            return role
        if not self._tagged(clause, DIRECTION):
            return ""
        return role or ("by" if DIRECTION in before.tags else "")  # "rose 5%"


def _links(term: Term, figure: Figure) -> bool:
    """Whether a word joins a figure to its noun, as in "tonnes of wheat"."""
    return "of" in term.tags or (term.word == "-" and figure.dimension == COUNT)


@lru_cache(maxsize=256)
def read(text: str, language: str) -> TextStatements:
    """Cached, since one claim meets many passages, and each pair is both compared and aligned."""
    return TextStatements(text, language)
