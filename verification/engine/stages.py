"""The result of each stage of a check, in the order in which the pipeline yields them."""

from collections.abc import Mapping
from dataclasses import dataclass

from verification.engine.evidence.desk_input import SourceRating
from verification.engine.evidence.findings import RankedPage, Verdict
from verification.engine.retrieval.results import Page, Search


@dataclass(frozen=True)
class Searched:
    searches: tuple[Search, ...]


@dataclass(frozen=True)
class Read:
    pages: tuple[Page, ...]
    ratings: Mapping[str, SourceRating]


@dataclass(frozen=True)
class Ranked:
    """Pages best first and unread last, with labels and useful passages but no stances yet."""

    pages: tuple[RankedPage, ...]


@dataclass(frozen=True)
class Decided:
    """The pages again, now with stances and origins, and the verdict drawn from them."""

    pages: tuple[RankedPage, ...]
    verdict: Verdict


Stage = Searched | Read | Ranked | Decided
