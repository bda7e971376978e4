"""The stages of checking one claim, in order. Each is yielded as soon as it ends."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from verification.engine.claims.claim import Claim
from verification.engine.evidence.desk_input import DeskInput, SourceRating
from verification.engine.evidence.found import Evidence
from verification.engine.evidence.matcher import Matcher
from verification.engine.evidence.ranking import rank_pages
from verification.engine.evidence.stances_shown import show_stances
from verification.engine.evidence.verdict.grounds import give_verdict
from verification.engine.evidence.verdict.sides import find_sides
from verification.engine.pauses import Pause, in_background
from verification.engine.previews import previews
from verification.engine.retrieval.providers import Provider
from verification.engine.retrieval.queries import make_queries
from verification.engine.retrieval.reader import Reader
from verification.engine.retrieval.results import Page, Query, Search
from verification.engine.retrieval.search import search_all
from verification.engine.stages import Decided, Ranked, Read, Searched, Stage
from verification.engine.text.names.tagger import find_names
from verification.engine.tools import Tools


@dataclass(frozen=True)
class Sources:
    """Where pages come from, and what the desk thinks of their sites."""

    providers: Sequence[Provider]
    reader: Reader
    rate: Callable[[Sequence[str]], Mapping[str, SourceRating]]

    def rated(self, pages: Sequence[Page]) -> Read:
        return Read(tuple(pages), self.rate([page.url for page in pages if page.url]))


@dataclass(frozen=True)
class Resumed:
    """What a claim already has, when it is taken up again after a crash or a correction."""

    pages: Sequence[Page]
    next_rank: int
    unread: Sequence[Search] | None = None  # made, but their pages are not read yet
    queries: Sequence[Query] = ()  # a journalist's, still to be asked


def check_claim(
    claim: Claim, sources: Sources, tools: Tools, desk: DeskInput, resumed: Resumed | None = None
) -> Iterator[Stage | Pause]:
    so_far = resumed or Resumed((), 1, queries=_first_queries(claim, tools))
    searches, pages = so_far.unread, so_far.pages
    if searching := bool(so_far.queries or not resumed):
        searches = yield from in_background(partial(search_all, so_far.queries, sources.providers))

    if searches is not None:
        urls = [page.url for page in pages if page.url]
        matcher = Matcher(claim, tools)
        wording = matcher.scope.text
        arrivals = sources.reader.read_searches(searches, wording, so_far.next_rank, urls)
        if searching:
            yield Searched(tuple(searches))  # its pages are already on their way
        if not pages:
            yield from previews(matcher, arrivals, lambda p: _with(desk, sources.rated(p)))
        read = sources.rated(_new_pages(arrivals, pages))
        stages = chain([read], _weigh(matcher, [*pages, *read.pages], _with(desk, read)))
        yield from _one_ahead(stages)
    else:
        yield from weigh(claim, pages, tools, desk)


def weigh(
    claim: Claim, pages: Sequence[Page], tools: Tools, desk: DeskInput
) -> Iterator[Ranked | Decided]:
    """Everything after the pages are read. It needs no network, so a replay starts here."""
    return _weigh(Matcher(claim, tools), pages, desk)


def _weigh(matcher: Matcher, pages: Sequence[Page], desk: DeskInput) -> Iterator[Ranked | Decided]:
    evidence = Evidence(matcher, pages, desk)
    # The readers take longest and need no ranking, so it is made and stored beside them.
    with ThreadPoolExecutor(1, "judge") as pool:
        judging = pool.submit(find_sides, evidence)
        ranked = rank_pages(evidence)
        yield Ranked(ranked)

    parts = judging.result()
    yield Decided(show_stances(parts, ranked), give_verdict(parts))


def _one_ahead(stages: Iterator[Stage]) -> Iterator[Stage | Pause]:
    """Work out each stage while the caller stores the one before, so that no core is idle."""
    with ThreadPoolExecutor(1, "weigh") as pool:
        stage = next(stages, None)
        while stage:
            following = pool.submit(next, stages, None)
            yield stage
            yield Pause([following])
            stage = following.result()


def _first_queries(claim: Claim, tools: Tools) -> list[Query]:
    names = find_names(claim.text, claim.language, tools.models["entities"])
    return make_queries(claim, [name.text for name in names])


def _with(desk: DeskInput, read: Read) -> DeskInput:
    return replace(desk, ratings={**read.ratings, **desk.ratings})


def _new_pages(found: Iterable[Page], known: Sequence[Page]) -> list[Page]:
    # A library item without a URL is known by its text.
    texts = {page.article.text for page in known if page.article and not page.url}
    return [p for p in found if p.url or not p.article or p.article.text not in texts]
