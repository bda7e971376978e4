"""What can be shown while pages are still arriving. The final result never depends on it."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

from verification.engine.evidence.desk_input import DeskInput
from verification.engine.evidence.documents import Excerpt
from verification.engine.evidence.findings import Stance
from verification.engine.evidence.found import Evidence, FoundPage
from verification.engine.evidence.matcher import MatchedPage, Matcher, to_cross_encode
from verification.engine.evidence.relevance import start_scoring
from verification.engine.evidence.verdict.grounds import give_verdict
from verification.engine.evidence.verdict.sides import find_sides
from verification.engine.pauses import Pause, in_background
from verification.engine.retrieval.arrivals import Arrivals
from verification.engine.retrieval.results import Page
from verification.engine.stages import Glimpse, Preview, Previewed

FIRST_PAGES = 8  # that are read before the best of them are shown
LULL = 0.3  # seconds without a new page, after which the rest are taken to be slow
MOST_AWAITED = 0.34  # of all pages, for a provisional verdict
_SHOWN = 3


def previews(
    matcher: Matcher, arrivals: Arrivals, desk_for: Callable[[Sequence[Page]], DeskInput]
) -> Iterator[Previewed | Pause]:
    """First the pages that best match the claim's keywords, then a verdict if some are slow."""
    read: list[MatchedPage] = []
    scored: set[MatchedPage] = set()
    listed = weighed = False
    last, unseen = time.monotonic(), len(arrivals)
    for come in arrivals.as_they_come(LULL / 3):
        if isinstance(come, Pause):
            yield come
            continue
        unseen -= len(come)
        read += filter(None, map(matcher.match, come))
        last = time.monotonic() if come else last
        lull = time.monotonic() - last >= LULL
        if read and not weighed and (awaited := arrivals.awaited):
            pages = [each.page for each in sorted(read, key=attrgetter("rank"))]
            if weighed := lull and awaited <= MOST_AWAITED * len(arrivals):
                weigh = partial(_with_verdict, matcher, pages, desk_for(pages), awaited)
                yield (yield from in_background(weigh))
            elif not listed and (listed := lull or len(read) >= FIRST_PAGES):
                evidence = Evidence(matcher, pages, desk_for(pages), cross_encoded=False)
                yield _by_keywords(evidence, awaited)
        # While the last pages are awaited a core is idle, so the ranking's work begins here.
        if len(read) >= FIRST_PAGES or not come:  # the first list must not wait for it
            due = [each for each in to_cross_encode(read, unseen) if each not in scored]
            start_scoring([each.lead for each in due], matcher.tools.encoders)
            scored.update(due)


def _by_keywords(evidence: Evidence, awaited: int) -> Previewed:
    usable = (page for page in evidence.pages if not page.left_out and page.lead.coverage)
    best = sorted(usable, key=attrgetter("promise", "match"), reverse=True)[:_SHOWN]
    glimpses = tuple(_glimpse(page, [page.lead]) for page in best)
    return Previewed(Preview(glimpses, awaited), tuple(page.page for page in best))


def _with_verdict(
    matcher: Matcher, pages: Sequence[Page], desk: DeskInput, awaited: int
) -> Previewed:
    evidence = Evidence(matcher, pages, desk)
    parts = find_sides(evidence)
    label = give_verdict(parts).label
    if not (taken := [found for part in parts for found in part.taken]):
        closest = _by_keywords(evidence, awaited)
        return replace(closest, preview=replace(closest.preview, verdict=label))
    glimpses = tuple(_glimpse(found.page, found.excerpts, found.stance) for found in taken)
    return Previewed(Preview(glimpses, awaited, label), tuple(found.page.page for found in taken))


def _glimpse(page: FoundPage, excerpts: Sequence[Excerpt], stance: Stance | None = None) -> Glimpse:
    text = " … ".join(excerpt.text for excerpt in sorted(excerpts, key=attrgetter("start")))
    from_pixels = bool(page.page.article and page.page.article.from_pixels)
    return Glimpse(page.page.url or "", page.document.title, text, stance, from_pixels)
