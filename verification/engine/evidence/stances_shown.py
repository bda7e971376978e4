"""Show each judgement on its page, and make the page's label and place agree with it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from verification.engine.evidence.documents import Excerpt
from verification.engine.evidence.findings import (
    PageNote,
    Passage,
    PassageLabel,
    PassageNote,
    RankedPage,
    Stance,
)
from verification.engine.evidence.found import Evidence, FoundPage
from verification.engine.evidence.judgements import Judgement
from verification.engine.evidence.pages.task import final_label, final_score, page_says
from verification.engine.evidence.ranking import in_order, label_passages
from verification.engine.evidence.relevance import start_scoring
from verification.engine.evidence.verdict.sides import Sides
from verification.engine.learning.model import Model
from verification.engine.text.names.tagger import find_names


def show_stances(parts: Sequence[Sides], ranked: Sequence[RankedPage]) -> tuple[RankedPage, ...]:
    evidence = parts[0].evidence
    judged: dict[FoundPage, list[tuple[int | None, Judgement]]] = {}
    for number, part in enumerate(parts):
        for found in part.judgements:
            judged.setdefault(found.page, []).append((number if len(parts) > 1 else None, found))
    scored = (f for part in parts for f in part.judgements if f.page.likely_relevance is None)
    start_scoring([excerpt for f in scored for excerpt in _shown(f)], evidence.tools.encoders)
    pages = {page.search_rank: page for page in ranked}
    for source, judgements in judged.items():
        page = pages[source.rank]
        assert page.label
        says = page_says(source, parts)
        repeats = any(found.note is PassageNote.CLAIMANT for _, found in judgements)
        pages[source.rank] = replace(
            page,
            label=source.corrected_label or final_label(page.label, says),
            score=final_score(page.score, says),
            passages=_passages(evidence, source, page.passages, judgements),
            notes=(*page.notes, PageNote.REPEATS_CLAIMANT) if repeats else page.notes,
        )
    return in_order(evidence, list(pages.values()))


def _is_shown_whole(found: Judgement) -> bool:
    sided = found.stance is not Stance.NEUTRAL
    return bool(sided or found.working or found.note is PassageNote.BOTH_SIDES)


def _shown(found: Judgement) -> list[Excerpt]:
    """Of a premise that settles nothing, only the main passage is shown."""
    excerpts = found.excerpts if _is_shown_whole(found) else found.excerpts[:1]
    return [found.page.document.excerpt(e.first, e.last) for e in excerpts]


def _passages(
    evidence: Evidence,
    source: FoundPage,
    earlier: Sequence[Passage],
    judgements: Sequence[tuple[int | None, Judgement]],
) -> tuple[Passage, ...]:
    """Where two parts rest on one passage, a refutation shows before support, and that before
    neither."""
    order = (Stance.REFUTES, Stance.SUPPORTS, Stance.NEUTRAL)
    shown: dict[int, Passage] = {}
    tagger = evidence.tools.models["entities"]
    for part, found in sorted(judgements, key=lambda pair: order.index(pair[1].stance)):
        telling = _is_shown_whole(found) or (found.note and found.is_near)
        labelled = label_passages(evidence, {source: _shown(found)})[source]
        for at, passage in enumerate(labelled):
            marked = replace(
                passage,
                label=PassageLabel.USEFUL if telling else passage.label,
                stance=found.stance,
                confidence=round(found.confidence, 4),
                names=_name_spans(passage.text, source.document.language, tagger),
                part=part,
            )
            if not at:
                details = {"note": found.note, "mismatch": found.mismatch, "working": found.working}
                marked = replace(marked, **details)  # type: ignore[arg-type]
            first = shown.setdefault(passage.start, marked)
            if first.stance is marked.stance and first.end < marked.end:
                shown[passage.start] = marked
    rest = [p for p in earlier if all(p.end <= s.start or p.start >= s.end for s in shown.values())]
    return (*shown.values(), *rest)


@lru_cache(maxsize=512)  # a correction shows most of the passages again
def _name_spans(text: str, language: str, tagger: Model) -> tuple[tuple[int, int], ...]:
    return tuple((name.start, name.end) for name in find_names(text, language, tagger))
