"""What can be shown while pages are still arriving. The final result never depends on it."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from verification.engine.evidence.desk_input import DeskInput
from verification.engine.evidence.documents import Excerpt
from verification.engine.evidence.findings import Stance
from verification.engine.evidence.found import Evidence, FoundPage
from verification.engine.evidence.matcher import MatchedPage, Matcher, to_cross_encode
from verification.engine.evidence.relevance import start_scoring
from verification.engine.evidence.verdict.grounds import give_verdict
from verification.engine.evidence.verdict.sides import find_sides
from verification.engine.retrieval.arrivals import Arrivals
from verification.engine.retrieval.results import Page
from verification.engine.stages import Glimpse, Preview, Previewed

FIRST_PAGES = 8  # that are read before the best of them are shown
LULL = 0.3  # seconds without a new page, after which the rest are taken to be slow
MOST_AWAITED = 0.34  # of all pages, for a provisional verdict
_SHOWN = 3


def previews(
    matcher: Matcher, arrivals: Arrivals, desk_for: Callable[[Sequence[Page]], DeskInput]
) -> Iterator[Previewed]:
    """First the pages that best match the claim's keywords, then a verdict if some are slow."""
    listed = weighed = False
    last = time.monotonic()
    for come, read in _matched_as_they_come(matcher, arrivals):
        last = time.monotonic() if come else last
        lull = time.monotonic() - last >= LULL
        if weighed or not (read and (awaited := arrivals.awaited)):
            continue
        weighed = lull and awaited <= MOST_AWAITED * len(arrivals)
        if weighed or (not listed and (lull or len(read) >= FIRST_PAGES)):
            listed, pages = True, [each.page for each in sorted(read, key=attrgetter("rank"))]
            evidence = Evidence(matcher, pages, desk_for(pages), cross_encoded=weighed)
            yield _with_verdict(evidence, awaited) if weighed else _by_keywords(evidence, awaited)


def _matched_as_they_come(
    matcher: Matcher, arrivals: Arrivals
) -> Iterator[tuple[bool, Sequence[MatchedPage]]]:
    """At each step, whether any page has come, and all that have been read so far.

    While the last pages are awaited a core is idle, so the ranking's work begins here.
    """
    read: list[MatchedPage] = []
    scored: set[MatchedPage] = set()
    awaited = len(arrivals)
    for come in arrivals.as_they_come(LULL / 3):
        awaited -= len(come)
        read += filter(None, map(matcher.match, come))
        yield bool(come), read
        if len(read) >= FIRST_PAGES or not come:  # the first list must not wait for it
            due = [each for each in to_cross_encode(read, awaited) if each not in scored]
            start_scoring([each.lead for each in due], matcher.tools.encoders)
            scored.update(due)


def _by_keywords(evidence: Evidence, awaited: int) -> Previewed:
    usable = (page for page in evidence.pages if not page.left_out and page.lead.coverage)
    best = sorted(usable, key=attrgetter("promise", "match"), reverse=True)[:_SHOWN]
    glimpses = tuple(_glimpse(page, [page.lead]) for page in best)
    return Previewed(Preview(glimpses, awaited), tuple(page.page for page in best))


def _with_verdict(evidence: Evidence, awaited: int) -> Previewed:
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
