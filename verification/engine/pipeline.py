"""The stages of checking one claim, in order. Each is yielded as soon as it ends."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from verification.engine.claims.claim import Claim
from verification.engine.evidence.desk_input import DeskInput, SourceRating
from verification.engine.evidence.dossier import Dossier
from verification.engine.evidence.marking import mark_pages
from verification.engine.evidence.ranking import rank_pages
from verification.engine.evidence.standing import standings
from verification.engine.evidence.verdict.explaining import give_verdict
from verification.engine.evidence.verdict.features import Hearing
from verification.engine.evidence.verdict.hearing import hear
from verification.engine.retrieval.providers import Provider
from verification.engine.retrieval.queries import make_queries
from verification.engine.retrieval.reader import Reader
from verification.engine.retrieval.results import Page
from verification.engine.retrieval.search import search_all
from verification.engine.retrieval.urls import site_of
from verification.engine.stages import Decided, Ranked, Read, Searched, Stage
from verification.engine.text.names.tagger import find_names
from verification.engine.tools import Tools


def check_claim(
    claim: Claim,
    providers: Sequence[Provider],
    reader: Reader,
    tools: Tools,
    desk_input: DeskInput,
    rate: Callable[[Sequence[str]], Mapping[str, SourceRating]],
) -> Iterator[Stage]:
    names = find_names(claim.text, claim.language, tools.models["entities"])
    searches = search_all(make_queries(claim, [name.text for name in names]), providers)
    yield Searched(searches)

    pages = reader.read_searches(searches, claim.text)
    ratings = rate(sorted({site_of(page.url) for page in pages if page.url}))
    yield Read(pages, ratings)

    yield from weigh(claim, pages, tools, replace(desk_input, ratings=ratings))


def weigh(
    claim: Claim, pages: Sequence[Page], tools: Tools, desk_input: DeskInput
) -> Iterator[Ranked | Decided]:
    """Everything after reading. It needs no network, so corrections and replay start here."""
    dossier = Dossier(claim, pages, tools, desk_input)
    standing = standings(dossier)
    ranked = rank_pages(dossier, standing)
    yield Ranked(ranked)

    hearing = Hearing(dossier, hear(dossier, standing))
    yield Decided(mark_pages(hearing, ranked), give_verdict(hearing, standing))
