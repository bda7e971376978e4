"""A claim, as the journalist gave it."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum


class Focus(StrEnum):
    """Which part of "X said Y" is checked."""

    QUOTE = "quote"  # that X said it
    CONTENT = "content"  # that Y is so


class Uncheckable(StrEnum):
    """Why no page of text can settle a claim."""

    OPINION = "opinion"
    PREDICTION = "prediction"
    MEDIA = "media"  # about what a photo or video shows
    QUESTION = "question"  # an open one, such as "Who won?", which states nothing
    DOUBTFUL_FIGURE = "doubtful_figure"  # read from pixels, and not yet corrected


@dataclass(frozen=True)
class Claim:
    text: str
    language: str
    claimant: str = ""
    made_on: date | None = None
    second_wording: str = ""  # the same claim in another language; both are searched
    focus: Focus = Focus.QUOTE
    claimant_is_private: bool = False  # counts when evidence is weighed, and enters no query


@dataclass(frozen=True)
class Attribution:
    """The two parts of "X said Y", as they are written in the claim."""

    speaker: str
    content: str
