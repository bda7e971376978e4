"""The search providers, each one small module behind one protocol."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from verification.engine.retrieval.results import Query, Search

OUTSIDE_PROVIDERS = ("wikipedia", "web", "searxng")
WEB_PROVIDERS = frozenset({"web", "searxng"})  # those that search the whole web


class Provider(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def outside(self) -> bool:
        """Whether a query leaves this machine."""

    def search(self, query: Query) -> Search:
        """Never raises: a failure is a status, with its cause and remedy in `detail`."""


@runtime_checkable
class Selective(Protocol):
    """A provider that takes only some of a claim's queries, to stay within its rate limit."""

    def choose(self, queries: Sequence[Query]) -> list[Query]: ...


@dataclass(frozen=True)
class ProviderSettings:
    contact: str = ""
    searxng_url: str = ""
    google_factcheck_key: str = field(default="", repr=False)


def build_provider(name: str, settings: ProviderSettings) -> Provider:
    from verification.engine.retrieval.providers import searxng, web, wikipedia

    match name:
        case "wikipedia":
            return wikipedia.Wikipedia(settings.contact)
        case "web":
            return web.Web()
        case "searxng":
            return searxng.Searxng(settings.searxng_url, settings.contact)
    raise ValueError(f"There is no provider {name!r}. Choose from {', '.join(OUTSIDE_PROVIDERS)}.")
