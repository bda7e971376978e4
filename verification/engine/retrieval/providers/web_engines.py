"""One request to one of the search engines that ddgs can read.

`DDGS.text` reorders the results, damages their addresses, and reports a block as no results. So
its engines are used directly, and `pyproject.toml` holds ddgs to the release that this was read in.
"""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any
from urllib.parse import unquote

from verification.engine.retrieval.providers.pacing import Pace
from verification.engine.retrieval.providers.replies import text
from verification.engine.retrieval.results import Hit
from verification.engine.retrieval.urls import is_web_url

TIMEOUT = 4  # seconds


class BlockedError(Exception):
    """The engine answered, and not with results. DuckDuckGo's challenge comes as HTTP 202."""


@dataclass(frozen=True)
class Engine:
    category: str  # these two are ddgs's names
    name: str
    pace: Pace
    first_page: int = 1

    def ask(self, words: str, region: str) -> tuple[Hit, ...]:
        """In the engine's own order. Raises BlockedError, or whatever the client raises."""
        from ddgs.engines import ENGINES

        # Its own type of result would unquote each address.
        plain = {"result_type": SimpleNamespace}
        engine = type(self.name, (ENGINES[self.category][self.name],), plain)(timeout=TIMEOUT)
        engine.http_client.request = _unless_blocked(engine.http_client.request)
        results = engine.search(words, region=region, page=self.first_page) or []
        hits = (_hit(vars(result)) for result in results)
        return tuple(hit for hit in hits if is_web_url(hit.url or ""))


def _hit(fields: dict[str, str]) -> Hit:
    url = text(fields.get("href") or fields.get("url"))
    url = url if is_web_url(url) else unquote(url)  # as DuckDuckGo's click counter held it
    return Hit(url, text(fields.get("title")), text(fields.get("body")))


def _unless_blocked(request: Callable[..., Any]) -> Callable[..., Any]:
    def checked(*args: Any, **options: Any) -> Any:
        response = request(*args, **options)
        if response.status_code != 200:
            raise BlockedError
        return response

    return checked
