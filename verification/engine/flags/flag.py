"""A flag: a lead about how a text is written, for a person to follow up."""

from dataclasses import dataclass
from enum import StrEnum


class FlagKind(StrEnum):
    PROMOTION = "promotion"
    FABRICATION = "fabrication"
    AUTHORSHIP = "authorship"


class FlagState(StrEnum):
    RAISED = "raised"
    CLEAR = "clear"  # no sign found, which is not proof
    NOT_ASSESSED = "not_assessed"


class Reason(StrEnum):
    """Why a flag was not assessed."""

    TOO_SHORT = "too_short"
    LANGUAGE_NOT_VALIDATED = "language_not_validated"
    NO_BYLINE = "no_byline"
    AGENCY_BYLINE = "agency_byline"
    NO_KNOWN_WRITING = "no_known_writing"
    TOO_LITTLE_KNOWN_WRITING = "too_little_known_writing"
    CANNOT_TELL = "cannot_tell"


class Cue(StrEnum):
    """What a pointer points at."""

    SENTENCE = "sentence"
    PAID_PASSAGE = "paid_passage"  # one that sells, in a text that otherwise does not
    SPONSORED_LABEL = "sponsored_label"
    PRESS_RELEASE = "press_release"
    SPONSORED_LINK = "sponsored_link"
    AFFILIATE_LINK = "affiliate_link"
    HABIT = "habit"  # a common word or a punctuation mark, used at another rate
    SENTENCE_LENGTH = "sentence_length"


class Writer(StrEnum):
    QUESTIONED = "questioned"
    AUTHOR = "author"
    OTHER = "other"


@dataclass(frozen=True)
class Pointer:
    """A sentence, marker or habit behind a flag."""

    cue: Cue
    text: str = ""  # quoted from the text, so as confidential as the text is
    found: float | None = None  # habits: uses in 1,000 words, or words in a sentence
    usual: float | None = None  # the same measure in the author's known writing


@dataclass(frozen=True)
class Rate:
    """How many of some held-out texts raised the flag."""

    raised: int
    of: int

    @property
    def share(self) -> float:
        return self.raised / self.of if self.of else 0.0


@dataclass(frozen=True)
class Point:
    """One text on the authorship plot. Both axes run from 0 (far) to 1 (close)."""

    writer: Writer
    like_author: float
    like_others: float


@dataclass(frozen=True)
class Flag:
    kind: FlagKind
    state: FlagState
    score: float | None = None  # from 0 to 1; for every kind, higher is more reason to look
    reason: Reason | None = None  # set exactly when the state is `not_assessed`
    language: str = ""
    cut: float | None = None  # the score above which the flag is raised in this language
    false_alarms: Rate | None = None  # on ordinary news or true bylines, at that cut
    caught: Rate | None = None  # None where there were too few examples to measure it
    adapted_since: bool = False  # the desk's corrections changed the model after both were measured
    pointers: tuple[Pointer, ...] = ()
    plot: tuple[Point, ...] = ()


def not_assessed(kind: FlagKind, reason: Reason, language: str) -> Flag:
    return Flag(kind, FlagState.NOT_ASSESSED, reason=reason, language=language)
