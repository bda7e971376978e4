"""Web and news search without a key, at a pace that the engines put up with."""

import time
from collections.abc import Sequence
from dataclasses import replace

from verification.engine.languages import in_language
from verification.engine.retrieval.providers.commands import plain_words
from verification.engine.retrieval.providers.failures import Cause
from verification.engine.retrieval.providers.pacing import Pace
from verification.engine.retrieval.providers.web_engines import BlockedError, Engine
from verification.engine.retrieval.results import Purpose, Query, Search, SearchStatus

_SECONDS_APART = 3  # DuckDuckGo blocks after five or six quick queries
_PATIENCE = 8  # seconds in which a search must have started, waiting included
# Startpage is left out, since it stands behind a challenge that ddgs cannot pass.
WEB = (
    Engine("text", "duckduckgo", Pace(1, _SECONDS_APART)),
    Engine("text", "yahoo", Pace(1, _SECONDS_APART)),
)
# Bing counts its pages from 0. Its dates are not taken, as ddgs reads "3 hours" as three days.
NEWS = (Engine("news", "bing", Pace(1, _SECONDS_APART), first_page=0),)
# Where the engines failed in different ways, the first of these is told.
_FAILURES = {
    # Never `empty`: a challenge can also come as an ordinary page without results.
    SearchStatus.DEGRADED: Cause.WEB_NOTHING,
    SearchStatus.RATE_LIMITED: Cause.WEB_BLOCKED,
    SearchStatus.FAILED: Cause.WEB_UNREACHABLE,
}


class Web:
    name = "web"
    outside = True

    def choose(self, queries: Sequence[Query]) -> list[Query]:
        """The web understands a whole sentence, so the claim's keywords go to the news search."""
        whole = [query for query in queries if query.purpose is not Purpose.KEYWORDS]
        if not whole or whole[0].purpose is not Purpose.CLAIM:
            return whole
        terms = next((q for q in queries[:2] if q.purpose is Purpose.KEYWORDS), whole[0])
        return [*whole, replace(terms, purpose=Purpose.NEWS)]

    def search(self, query: Query) -> Search:
        """Asks the engine that is free soonest, and the next only if that one gives nothing."""
        if not (words := plain_words(query.text)):
            return Search(self.name, query, SearchStatus.EMPTY)
        [region] = in_language(query.language, "page", "region") or ["wt-wt"]
        deadline = time.monotonic() + _PATIENCE
        engines = NEWS if query.purpose is Purpose.NEWS else WEB
        # The search for the claim itself leads the pages, so the others leave it the first engine.
        engines = engines if query.purpose is Purpose.CLAIM else engines[::-1]
        failures = set()
        for engine in sorted(engines, key=lambda engine: engine.pace.wait()):
            if not engine.pace.take_turn(deadline - time.monotonic()):
                failures.add(SearchStatus.RATE_LIMITED)
                continue
            try:
                if hits := engine.ask(words, region):
                    engine.pace.answered()
                    return Search(self.name, query, SearchStatus.OK, hits)
                failures.add(SearchStatus.DEGRADED)
            except BlockedError:
                engine.pace.refused()
                failures.add(SearchStatus.RATE_LIMITED)
            except Exception:  # not only ddgs's own: its client's and its parser's get through
                failures.add(SearchStatus.FAILED)
        status = next(status for status in _FAILURES if status in failures)
        return Search(self.name, query, status, detail=_FAILURES[status].detail())
