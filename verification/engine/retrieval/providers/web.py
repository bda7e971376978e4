"""Web search without a key, through ddgs."""

from collections.abc import Sequence

from verification.engine.retrieval.providers.commands import plain_words
from verification.engine.retrieval.providers.replies import text
from verification.engine.retrieval.results import Hit, Purpose, Query, Search, SearchStatus

# Left to itself, ddgs asks Wikipedia and Grokipedia first, and may stop there.
BACKENDS = ("duckduckgo", "startpage", "yahoo")
# DuckDuckGo's region codes. It has none for Urdu, for which Pakistan's is the nearest.
_REGIONS = {"en": "us-en", "ar": "xa-ar", "ur": "pk-en", "es": "es-es", "el": "gr-el"}
_REMEDY = "Try again in a few minutes, or ask an admin to set up SearXNG."


class Web:
    name = "web"
    outside = True

    def choose(self, queries: Sequence[Query]) -> list[Query]:
        """These engines block bursts, and understand a whole sentence without its keywords."""
        return [query for query in queries if query.purpose is not Purpose.KEYWORDS]

    def search(self, query: Query) -> Search:
        import ddgs

        if not (words := plain_words(query.text)):
            return Search(self.name, query, SearchStatus.EMPTY)
        try:
            results = ddgs.DDGS(timeout=5).text(
                words,
                region=_REGIONS.get(query.language, "wt-wt"),
                max_results=30,
                backend=",".join(BACKENDS),
            )
        except Exception as error:  # not only its own: its HTTP client's get through
            if str(error) != "No results found.":
                detail = f"The search engines could not be reached. {_REMEDY}"
                return Search(self.name, query, SearchStatus.FAILED, detail=detail)
            results = []
        hits = tuple(
            Hit(url, text(result.get("title")), text(result.get("body")))
            for result in results
            if (url := text(result.get("href")))
        )
        if hits:
            return Search(self.name, query, SearchStatus.OK, hits)
        # Never `empty`: ddgs says the same when it is blocked.
        detail = f"The search engines found nothing, or blocked this machine. {_REMEDY}"
        return Search(self.name, query, SearchStatus.DEGRADED, detail=detail)
