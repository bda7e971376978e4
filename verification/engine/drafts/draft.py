"""A text with its outline, and all that follows from the two without a model."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from verification.engine.claims.cues import is_cue
from verification.engine.drafts.outline import Outline, Span, Statement
from verification.engine.drafts.references import filled_in, needs_person
from verification.engine.retrieval.results import Article
from verification.engine.retrieval.urls import clean_url
from verification.engine.text.quantities.figures import find_figures

MOST_LINKS = 3  # of one claim
_GAP = 3  # characters
_HEAD = 4  # lines in which a text may give its date
_WORDS_BESIDE_DATE = 4
_CLOSING_CLAUSE = re.compile(r"[,،] (?P<clause>[^,،\d]{1,80}?)(?P<stop>[.۔]?)$")
_WORDS_OF_OPENING = 4  # "In the north, no leak was found" credits nobody


@dataclass(frozen=True)
class Draft:
    article: Article
    outline: Outline
    language: str
    claimant: str = ""  # speaks wherever the text names no speaker
    made_on: date | None = None
    today: date | None = None  # for a text that may have been written just now

    @cached_property
    def day(self) -> date | None:
        """The day from which "last year" is counted."""
        return self.made_on or self.article.published or self._day_in_head() or self.today

    @property
    def title(self) -> str:
        """A transcript without a heading goes by its speakers."""
        turns = self.outline.turns
        speakers = dict.fromkeys(self.speaker_at(turn.start) for turn in turns if turn.speaker)
        if speakers and not (turns[0].start and self.article.title):
            return " · ".join(speakers)
        return self.article.title or self.article.text

    def words(self, span: Span) -> str:
        return self.article.text[slice(*span)]

    def speaker_at(self, offset: int) -> str:
        """As a transcript has it, even if that is only "Q", but for a full name in capitals."""
        turn = self.outline.turn_at(offset)
        label = self.words(turn.speaker) if turn and turn.speaker else ""
        return label.title() if label.isupper() and " " in label else label

    def name_at(self, offset: int) -> str:
        speaker = self.speaker_at(offset)
        return "" if is_cue("statement.unnamed", speaker, self.language) else speaker

    def second_at(self, offset: int) -> int | None:
        times = self.article.times
        if before := bisect_right(times, offset, key=lambda time: time[0]):
            return times[before - 1][1]
        turn = self.outline.turn_at(offset)
        return turn.seconds if turn else None

    def wording(self, statement: Statement) -> str:
        """The statement as a claim that stands without the text."""
        return self._filled_in(statement, self.name_at(statement.start) or self.claimant)

    def lacks_person(self, statement: Statement) -> bool:
        """It opens with "he" or "she", and the text did not show who that is."""
        return needs_person(" ".join(self.wording(statement).split()[:2]), self.language)

    def spoken_wording(self, statement: Statement) -> str:
        return self._filled_in(statement, speaker="")

    def as_spoken(self, claim: str, span: Span) -> str:
        """With its own "we" again. A claim that a person has reworded stays as it is."""
        for one in self.outline.statements:
            if (one.start, one.end) == span and self.wording(one) == claim:
                return self.spoken_wording(one)
        return claim

    def is_misdated(self, claim: str, span: Span, day: date) -> bool:
        """Its "last year" was filled in otherwise than it would be if it was said on this day."""
        return any(
            self.wording(one) == claim != replace(self, made_on=day).wording(one)
            for one in self.outline.statements
            if (one.start, one.end) == span
        )

    def _filled_in(self, statement: Statement, speaker: str) -> str:
        return filled_in(
            self._without_linked_credit(statement),
            self.language,
            speaker=speaker,
            person=self.words(statement.person) if statement.person else "",
            day=self.day,
        )

    def _without_linked_credit(self, statement: Statement) -> str:
        """A page seldom names itself, so ", the survey found" would not be found at its link."""
        words = self.words((statement.start, statement.end))
        if (
            (found := _CLOSING_CLAUSE.search(words))
            and is_cue("statement.credit", found["clause"], self.language)
            and self.links((statement.start + found.start(), statement.end))
            and len(words[: found.start()].split()) > _WORDS_OF_OPENING
        ):
            return words[: found.start()] + found["stop"]
        return words

    @cached_property
    def linked(self) -> list[tuple[Span, str]]:
        """Each link's reach and address. A bare address belongs to the words before it."""
        text = self.article.text
        return [
            ((start - _GAP * text.startswith(link.url, start), end), clean_url(link.url))
            for link in self.article.links
            for start, end in link.spans
        ]

    def links(self, span: Span) -> list[str]:
        urls = (url for (start, end), url in self.linked if start < span[1] and span[0] < end)
        return list(dict.fromkeys(urls))[:MOST_LINKS]

    def find(self, claim: str) -> Span | None:
        """The place of a claim that is given by its words alone."""
        if (start := self.article.text.find(claim)) >= 0:
            return start, start + len(claim)
        return self._worded.get(claim)

    @cached_property
    def _worded(self) -> dict[str, Span]:
        return {self.wording(one): (one.start, one.end) for one in self.outline.statements[::-1]}

    def _day_in_head(self) -> date | None:
        for line in self.article.text.split("\n", _HEAD)[:_HEAD]:
            for figure in find_figures(line[:200], self.language):
                is_dateline = len(line.split()) <= figure.stop - figure.first + _WORDS_BESIDE_DATE
                if is_dateline and figure.days and all(day := figure.days[0]):
                    return date(day.year, day.month, 1) + timedelta(day.day - 1)
        return None
