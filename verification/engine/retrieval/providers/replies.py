"""Ask a JSON service, and read a reply in which any field may be missing or of another type."""

import json
import re
from collections.abc import Mapping
from datetime import date
from typing import Any
from urllib.parse import urlencode

from verification.engine.retrieval.outbound import MEGABYTE, Client, Limits
from verification.engine.retrieval.providers.failures import Cause
from verification.engine.retrieval.results import PageStatus, SearchStatus, Unreadable

Json = dict[str, Any]

# A redirect is never followed: SearXNG answers some queries with one that leads off-site.
LIMITS = Limits(seconds=12, size=5 * MEGABYTE, redirects=0)
_CAUSES = {
    PageStatus.TIMED_OUT: Cause.LATE,
    PageStatus.BAD_URL: Cause.BAD_ADDRESS,
    PageStatus.UNREACHABLE: Cause.UNREACHABLE,
    PageStatus.PRIVATE_ADDRESS: Cause.PRIVATE_ADDRESS,
}
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff]")  # JSON can carry what no database will store


class SearchError(Exception):
    """A search that failed, with the cause and the remedy as its message."""

    def __init__(self, status: SearchStatus, detail: str, retry_after: float = 0) -> None:
        super().__init__(detail)
        self.status = status
        self.retry_after = retry_after


def ask(
    client: Client,
    url: str,
    fields: Mapping[str, str | int],
    refusals: Mapping[int, tuple[SearchStatus, str]],
    headers: Mapping[str, str] | None = None,
) -> Json:
    """The service's JSON object. `refusals` says what each of its HTTP errors means."""
    try:
        with client.get(f"{url}?{urlencode(fields, errors='ignore')}", LIMITS, headers) as reply:
            if reply.status != 200:
                other = SearchStatus.FAILED, Cause.HTTP_ERROR.detail(f"HTTP {reply.status}")
                wait = reply.headers.get("Retry-After", "")
                seconds = float(wait) if wait.isdecimal() else 0
                raise SearchError(*refusals.get(reply.status, other), retry_after=seconds)
            answer = json.loads(b"".join(reply.chunks))
    except Unreadable as error:
        cause = _CAUSES.get(error.status, Cause.BAD_REPLY)
        wrong = error.status is PageStatus.BAD_URL
        status = SearchStatus.MISCONFIGURED if wrong else SearchStatus.FAILED
        raise SearchError(status, cause) from None
    except (ValueError, RecursionError):
        answer = None
    if not isinstance(answer, dict):
        raise SearchError(SearchStatus.FAILED, Cause.NOT_JSON)
    return answer


def objects(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def member(value: object, key: str) -> object:
    return value.get(key) if isinstance(value, dict) else None


def text(value: object) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", value).split()) if isinstance(value, str) else ""


def day(value: object) -> date | None:
    try:
        return date.fromisoformat(text(value)[:10])
    except ValueError:
        return None
