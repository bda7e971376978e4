"""What the desk tells the engine about the evidence. All of it is recorded, for replay."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from verification.engine.evidence.findings import PageLabel, PassageLabel, Stance


@dataclass(frozen=True)
class SourceRating:
    quality: float | None = None  # from 0 (worst) to 1
    popularity: int | None = None  # place in a list of the most visited sites


@dataclass(frozen=True)
class PassageCorrection:
    search_rank: int
    start: int
    end: int
    label: PassageLabel | None = None
    stance: Stance | None = None


@dataclass(frozen=True)
class DeskInput:
    ratings: Mapping[str, SourceRating] = field(default_factory=dict)  # by site
    own_url: str | None = None  # the article that the claim comes from
    own_text: str = ""
    exclude_later: bool = False  # leave out pages published after the claim was made
    excluded: frozenset[int] = frozenset()  # search ranks
    page_labels: Mapping[int, PageLabel] = field(default_factory=dict)  # by search rank
    passages: tuple[PassageCorrection, ...] = ()
