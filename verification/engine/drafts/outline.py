"""What is found in a text. All of it is offsets and numbers, so it holds none of the words."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum

Span = tuple[int, int]


class Sign(StrEnum):
    """What makes a statement checkable."""

    FIGURE = "figure"
    DATE = "date"
    QUOTE = "quote"
    NAME = "name"
    SUPERLATIVE = "superlative"
    CAUSE = "cause"


@dataclass(frozen=True)
class Statement:
    start: int
    end: int
    signs: tuple[Sign, ...] = ()
    person: Span | None = None  # whom its "he" or "she" seems to mean
    confidential: bool = False  # it may give a source away


@dataclass(frozen=True)
class Turn:
    """A line of a transcript that says who speaks, or when."""

    start: int
    spoken_from: int  # after the label
    speaker: Span | None = None  # the fullest form of the name, wherever that stands
    seconds: int | None = None


class Clashing(StrEnum):
    FIGURES = "figures"
    SPELLINGS = "spellings"


@dataclass(frozen=True)
class Clash:
    """Two places of one text that disagree."""

    kind: Clashing
    first: Span
    second: Span
    in_title: bool = False  # `first` is then a part of the title, which the text does not hold


@dataclass(frozen=True)
class Outline:
    statements: tuple[Statement, ...] = ()
    turns: tuple[Turn, ...] = ()
    clashes: tuple[Clash, ...] = ()

    def turn_at(self, offset: int) -> Turn | None:
        after = bisect_right(self.turns, offset, key=lambda turn: turn.start)
        return self.turns[after - 1] if after else None
