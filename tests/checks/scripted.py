"""A scripted engine, so that these tests are about storing and showing, and load no encoder."""

from dataclasses import dataclass, field
from datetime import date
from types import SimpleNamespace

from verification.engine.evidence.findings import (
    Gap,
    Origin,
    PageLabel,
    PageNote,
    Passage,
    PassageLabel,
    RankedPage,
    Stance,
    Verdict,
    VerdictLabel,
)
from verification.engine.flags.flag import Cue, Flag, FlagKind, FlagState, Pointer
from verification.engine.retrieval.results import Article, Hit, Query, Search, SearchStatus
from verification.engine.stages import Decided, Ranked

CLAIM = "The Verrow bridge is closed."
DENIAL = "It is false that the bridge is closed."
TOOLS = SimpleNamespace(encoders=SimpleNamespace(version="scripted"))


def hit(site, text, published=None):
    return Hit(f"https://{site}.example/a", f"Report by {site}", text[:20], None,
               Article(text, f"Report by {site}", published=published))  # fmt: skip


@dataclass
class Web:
    """An outside provider that remembers what it was asked."""

    name: str = "searxng"
    outside: bool = True
    status: SearchStatus = SearchStatus.OK
    asked: list = field(default_factory=list)
    hits: tuple = (
        hit("garden", "Sow beans in March."),
        hit("courier", f"{DENIAL}\nBuses cross it <b>daily</b>.", date(2025, 3, 13)),
        Hit("ftp://files.example/report", "An old archive"),
    )

    def search(self, query):
        self.asked.append(query.text)
        return Search(self.name, query, self.status, self.hits if self.status == "ok" else ())


def first_queries(claim, tools):
    return [Query(claim.text, claim.language)]


def weigh(claim, pages, tools, desk_input):
    """A page's first line refutes if it says "false", and supports if it says "confirm"."""
    ranked = sorted(
        (_rank(claim, page, desk_input) for page in pages), key=lambda page: -page.score
    )
    yield Ranked(tuple(ranked))
    barred = {PageNote.EXCLUDED, *([PageNote.LATER] if desk_input.exclude_later else [])}
    origins = tuple(
        Origin(page.origin, passage.stance, 0.9, (page.search_rank,), page.search_rank, 0)
        for page in ranked
        for passage in page.passages
        if passage.stance != Stance.NEUTRAL and not barred & {*page.notes}
    )
    label, p_true = {
        (): (VerdictLabel.INSUFFICIENT, 0.5),
        ("supports",): (VerdictLabel.SUPPORTED, 0.9),
        ("refutes",): (VerdictLabel.REFUTED, 0.08),
        ("refutes", "supports"): (VerdictLabel.CONFLICTING, 0.5),
    }[tuple(sorted({origin.stance for origin in origins}))]
    gaps = () if origins else (Gap.NOTHING_RELEVANT,)
    yield Decided(tuple(ranked), Verdict(label, p_true, origins, gaps))


def _rank(claim, page, desk_input):
    rank = page.search_rank
    if not page.article:
        return RankedPage(rank, None, 0.0)
    line = page.article.text.partition("\n")[0]
    stance = "refutes" if "false" in line else "supports" if "confirm" in line else None
    for correction in desk_input.passages:
        if correction.search_rank == rank:
            stance = correction.stance or stance
    published = page.article.published
    later = claim.made_on and published and published > claim.made_on
    notes = (PageNote.EXCLUDED,) * (rank in desk_input.excluded) + (PageNote.LATER,) * bool(later)
    label = desk_input.page_labels.get(rank, PageLabel.USEFUL if stance else PageLabel.NOT_RELEVANT)
    if not stance:
        return RankedPage(rank, label, 0.1, rank, (), notes)
    passage = Passage(0, len(line), line, PassageLabel.USEFUL, 0.9, Stance(stance), 0.9)
    return RankedPage(rank, label, 0.9, rank, (passage,), notes)


def pick_claims(title, text, language, tools):
    return text.splitlines()[1:3]


def flag_article(article, language, tools, known, thresholds):
    selling = FlagState.RAISED if "Buy" in article.text else FlagState.CLEAR
    pointer = Pointer(Cue.SENTENCE, article.text.splitlines()[-1])
    authorship = FlagState.CLEAR if known else FlagState.NOT_ASSESSED
    return (
        Flag(FlagKind.PROMOTION, selling, 0.9, pointers=(pointer,)),
        Flag(FlagKind.AUTHORSHIP, authorship),
    )
