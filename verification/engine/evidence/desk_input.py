"""What the desk tells the engine about the evidence. All of it is recorded, for replay."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from verification.engine.evidence.findings import PageLabel, PassageLabel, Stance
from verification.engine.retrieval.sections import sections_of

OF_NO_USE = (PageLabel.NOT_USEFUL, PageLabel.NOT_RELEVANT)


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

    @property
    def takes_a_side(self) -> bool:
        return self.stance in (Stance.SUPPORTS, Stance.REFUTES)

    def overlaps(self, other: "PassageCorrection") -> bool:
        same_page = self.search_rank == other.search_rank
        return same_page and self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class DeskInput:
    ratings: Mapping[str, SourceRating] = field(default_factory=dict)  # by site
    own_url: str | None = None  # the article that the claim comes from
    own_text: str = ""
    exclude_later: bool = False  # leave out pages published after the claim was made
    excluded: frozenset[int] = frozenset()  # search ranks
    page_labels: Mapping[int, PageLabel] = field(default_factory=dict)  # by search rank
    passages: tuple[PassageCorrection, ...] = ()  # the newest last

    def rating_of(self, url: str) -> SourceRating:
        """That of the narrowest section, subdomain or site that has one."""
        rated = (self.ratings[part] for part in sections_of(url) if part in self.ratings)
        return next(rated, SourceRating())

    def with_page_label(self, rank: int, label: PageLabel) -> "DeskInput":
        """A page of no use takes no side, so this undoes any side that it was given before."""
        undone = label in OF_NO_USE
        kept = (
            p for p in self.passages if not (undone and p.search_rank == rank and p.takes_a_side)
        )
        return replace(self, page_labels={**self.page_labels, rank: label}, passages=tuple(kept))

    def with_passage(self, new: PassageCorrection) -> "DeskInput":
        """What was said before of these words, or of their page, stays only where it agrees."""
        for old in filter(new.overlaps, self.passages):
            label, stance = new.label or old.label, new.stance or old.stance
            merged = replace(new, label=label, stance=stance)
            if not (merged.takes_a_side and label is PassageLabel.NOT_USEFUL):
                new = merged
        labels = {
            rank: label
            for rank, label in self.page_labels.items()
            if not (new.takes_a_side and rank == new.search_rank and label in OF_NO_USE)
        }
        others = (old for old in self.passages if not old.overlaps(new))
        return replace(self, page_labels=labels, passages=(*others, new))
