"""Recompute a check from its snapshots and recorded models, offline, and compare."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from verification.checks.models import Check, CheckedClaim, Correction
from verification.checks.run.desk_input import desk_input_for
from verification.checks.run.page_flags import earlier_pieces, language_of
from verification.checks.store.page_rows import engine_pages, load_articles
from verification.checks.store.stage_results import StoredAnswer
from verification.engine.evidence.findings import RankedPage
from verification.engine.flags.flag import FlagKind
from verification.engine.pipeline import weigh
from verification.engine.stages import Decided
from verification.engine.tools import Tools
from verification.flags.article_flags import flag_article
from verification.library.authors import known_writing
from verification.registry.active import outdated, tools_for

CLOSE = 0.02  # quantised encoders differ a little between processors


@dataclass
class Replay:
    differences: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what may explain them, or was not compared
    is_partial: bool = False  # an erasure took away some of what it needs


def replay(check: Check) -> Replay:
    if not check.model_versions:
        return Replay(notes=["The check has not started, so there is nothing to replay."])
    if stale := ", ".join(outdated(check.model_versions)):
        return Replay(notes=[f"This release cannot run the models that it was made with: {stale}."])
    found, tools = Replay(), tools_for(check.model_versions)
    if tools.encoders.version != check.encoders_version:
        found.notes.append(
            f"The encoders have changed, from {check.encoders_version} to {tools.encoders.version}."
        )
    if check.pages.articles().filter(erased=True).exists():
        return Replay(
            notes=["The article and its claims were erased, so nothing is replayed."],
            is_partial=True,
        )
    for number, claim in enumerate(check.claims.all(), 1):
        if claim.stage < CheckedClaim.Stage.DECIDED:
            found.notes.append(f"Claim {number} has no verdict yet.")
            continue
        runs: list[tuple[str, StoredAnswer, Sequence[Correction]]] = [
            ("first", claim.first_answer, ())
        ]
        if claim.weighed_to:
            corrections = list(claim.corrections.filter(pk__lte=claim.weighed_to))
            runs.append(("corrected", claim.answer, corrections))
        for name, recorded, applied in runs:
            if erased := _erased_since(claim, recorded):
                found.is_partial = True
                found.notes.append(
                    f"Claim {number}, {name} answer: not replayed, because an admin has erased "
                    f"pages that it weighed ({erased})."
                )
                continue
            differences = _replay_answer(claim, recorded, applied, tools)
            found.differences += (f"Claim {number}, {name} answer: {d}" for d in differences)
    _replay_flags(check, tools, found)
    return found


def _erased_since(claim: CheckedClaim, recorded: StoredAnswer) -> str:
    weighed = [page.search_rank for page in recorded.pages if page.label]
    erased = claim.pages.filter(erased=True, search_rank__in=weighed)
    return ", ".join(str(row.search_rank) for row in erased)


def _replay_answer(
    claim: CheckedClaim, recorded: StoredAnswer, corrections: Sequence[Correction], tools: Tools
) -> Iterator[str]:
    rows = list(claim.pages.filter(search_rank__in=[page.search_rank for page in recorded.pages]))
    pages = engine_pages(rows, corrected=bool(corrections))
    for row, page in zip(rows, pages, strict=True):
        if row.is_read and not page.article:
            yield f"the snapshot of page {row.search_rank} is missing or altered"
    *_, now = weigh(claim.as_claim(), pages, tools, desk_input_for(claim, corrections))
    assert isinstance(now, Decided)
    assert recorded.verdict
    yield from _compare("the verdict", recorded.verdict.label, now.verdict.label)
    yield from _compare("p_true", recorded.verdict.p_true, now.verdict.p_true)
    replayed = {page.search_rank: page for page in now.pages}
    for before in recorded.pages:
        yield from _compare_page(before, replayed.get(before.search_rank, RankedPage(0, None, 0)))


def _compare_page(before: RankedPage, now: RankedPage) -> Iterator[str]:
    def passages(page: RankedPage) -> str:
        return ", ".join(f"{p.start}-{p.end} {p.label} {p.stance}" for p in page.passages) or "none"

    name = f"page {before.search_rank}'s"
    yield from _compare(f"{name} label", before.label, now.label)
    yield from _compare(f"{name} score", before.score, now.score)
    yield from _compare(f"{name} origin", before.origin, now.origin)
    yield from _compare(f"{name} list of passages", passages(before), passages(now))


def _replay_flags(check: Check, tools: Tools, found: Replay) -> None:
    rows = list(check.pages.current().filter(flagged=True))
    articles = load_articles(rows)
    for row in rows:
        if not (article := articles.get(row.pk)):
            continue
        if row.earlier_pieces.filter(erased=True).exists():
            found.notes.append(
                f"Flags of page {row.search_rank} rest on an erased piece: not replayed."
            )
            continue
        language = language_of(row, article)
        flags = flag_article(
            article, language, tools, earlier_pieces(row, article), check.thresholds
        )
        recorded = {stored.kind: stored.flag for stored in row.flags.all()}
        where = f"page {row.search_rank}" if row.claim_id else "the article"
        for flag in flags:
            if flag.kind == FlagKind.AUTHORSHIP and known_writing(article.author, language):
                found.notes.append(f"Authorship of {where} rests on the library: not replayed.")
            elif before := recorded.get(flag.kind):
                name = f"The {flag.kind} flag on {where}"
                found.differences += _compare(name, before.state, flag.state)
                found.differences += _compare(f"{name}: its score", before.score, flag.score)


def _compare(name: str, before: object, now: object) -> Iterator[str]:
    if isinstance(before, float) and isinstance(now, float):
        if abs(before - now) > CLOSE:
            yield f"{name} was {before:.3f} and is now {now:.3f}"
    elif before != now:
        yield f"{name} was {before} and is now {now}"
