"""What is kept of each stage. Page text is never here: it is kept once, in snapshots."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from verification.engine.evidence.desk_input import SourceRating
from verification.engine.evidence.findings import RankedPage, Verdict
from verification.engine.retrieval.results import Purpose, Query, Search, SearchStatus
from verification.engine.stages import Preview


@dataclass(frozen=True)
class SearchRecord:
    """A search without its hits, which become pages."""

    provider: str
    query: Query
    status: SearchStatus
    found: int
    detail: str = ""

    @classmethod
    def of(cls, search: Search) -> "SearchRecord":
        return cls(search.provider, search.query, search.status, len(search.hits), search.detail)

    @property
    def has_failed(self) -> bool:
        return self.status not in (SearchStatus.OK, SearchStatus.EMPTY) and not self.found


@dataclass(frozen=True)
class Retrieval:
    searches: tuple[SearchRecord, ...] = ()
    ratings: Mapping[str, SourceRating] = field(default_factory=dict)  # as they were at the time
    unread: tuple[Search, ...] = ()  # held until their pages are read, so that a crash can resume
    preview: Preview | None = None  # held until the claim is decided

    def given_searches(self) -> list[SearchRecord]:
        """For each query that a person gave, each provider's latest answer."""
        given = (s for s in self.searches if s.query.purpose == Purpose.JOURNALIST)
        return list({(search.query.text, search.provider): search for search in given}.values())

    def answered_queries(self) -> set[str]:
        given = self.given_searches()
        return {s.query.text for s in given} - {s.query.text for s in given if s.has_failed}


@dataclass(frozen=True)
class StoredAnswer:
    """The ranked pages and, once it is decided, the verdict. Passages are kept as offsets."""

    pages: tuple[RankedPage, ...] = ()
    verdict: Verdict | None = None

    @classmethod
    def of(cls, pages: tuple[RankedPage, ...], verdict: Verdict | None = None) -> "StoredAnswer":
        bare = (replace(p, passages=tuple(replace(s, text="") for s in p.passages)) for p in pages)
        return cls(tuple(bare), verdict)
