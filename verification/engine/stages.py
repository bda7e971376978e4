"""The result of each stage of a check, in the order in which the pipeline yields them."""

from collections.abc import Mapping
from dataclasses import dataclass

from verification.engine.evidence.desk_input import SourceRating
from verification.engine.evidence.findings import RankedPage, Stance, Verdict, VerdictLabel
from verification.engine.retrieval.results import Page, Search
from verification.engine.retrieval.urls import host_of, is_web_url


@dataclass(frozen=True)
class Searched:
    searches: tuple[Search, ...]


@dataclass(frozen=True)
class Glimpse:
    """A page's best passage, before the page is stored."""

    url: str
    title: str
    text: str
    stance: Stance | None = None
    from_pixels: bool = False

    @property
    def site(self) -> str:
        return host_of(self.url).removeprefix("www.") if is_web_url(self.url) else ""


@dataclass(frozen=True)
class Preview:
    glimpses: tuple[Glimpse, ...]
    awaited: int  # pages that had not arrived
    verdict: VerdictLabel | None = None  # provisional

    @property
    def urls(self) -> list[str]:
        return [glimpse.url for glimpse in self.glimpses]


@dataclass(frozen=True)
class Previewed:
    preview: Preview
    quoted: tuple[Page, ...]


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


Stage = Searched | Previewed | Read | Ranked | Decided
