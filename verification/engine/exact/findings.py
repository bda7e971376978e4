"""What an exact check found on one page, and how it was worked out."""

from dataclasses import dataclass
from enum import StrEnum

Span = tuple[int, int]


class Outcome(StrEnum):
    CONFIRMS = "confirms"
    CONTRADICTS = "contradicts"
    UNSETTLED = "unsettled"  # the words or the figure are there, but not as the claim has them


class Kind(StrEnum):
    """The comment on each kind lists its operands."""

    SAID_BY = "said_by"  # the speaker
    SAID_BY_ANOTHER = "said_by_another"  # the speaker
    OTHER_WORDS = "other_words"  # the page's words, which a negation sets apart from the claim's
    DOUBTED = "doubted"  # the words that cast doubt on the quote
    CELL = "cell"  # the row's heading, the column's if it has one, the cell
    SHARE = "share"  # the part, the whole
    SUM = "sum"  # each amount
    DIFFERENCE = "difference"  # the larger amount, the smaller
    MULTIPLE = "multiple"  # an amount, the one that it is divided by
    CHANGE = "change"  # the earlier amount, the later; the result is in per cent
    ORDER = "order"  # the earlier date, the later; the result, if any, is the days between them


@dataclass(frozen=True)
class Working:
    """This is stored where erasure does not reach, so it holds offsets and never words."""

    kind: Kind
    operands: tuple[Span, ...]  # in the page's text
    result: float | None = None
    claimed: Span | None = None  # in the claim's text: whom it names as the speaker


@dataclass(frozen=True)
class Finding:
    outcome: Outcome
    spans: tuple[Span, ...]  # what to quote from the page's text, in order
    working: Working
