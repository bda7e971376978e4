"""Show each judgement on its page, and make the page's label and place agree with it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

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
from verification.engine.evidence.verdict.sides import Sides
from verification.engine.learning.model import Model
from verification.engine.text.names.tagger import find_names


class _Judged(NamedTuple):
    found: Judgement
    part: int | None  # of the claim, if it has several
    passages: Sequence[Passage]


def show_stances(parts: Sequence[Sides], ranked: Sequence[RankedPage]) -> tuple[RankedPage, ...]:
    evidence = parts[0].evidence
    numbered = [
        (number if len(parts) > 1 else None, found)
        for number, part in enumerate(parts)
        for found in part.judgements
    ]
    labelled = label_passages(evidence, [(found.page, _shown(found)) for _, found in numbered])
    judged: dict[FoundPage, list[_Judged]] = {}
    for (part, found), passages in zip(numbered, labelled, strict=True):
        judged.setdefault(found.page, []).append(_Judged(found, part, passages))
    pages = {page.search_rank: page for page in ranked}
    for source, judgements in judged.items():
        page = pages[source.rank]
        assert page.label
        says = page_says(source, parts)
        repeats = any(each.found.note is PassageNote.CLAIMANT for each in judgements)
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
    judgements: Sequence[_Judged],
) -> tuple[Passage, ...]:
    """Where two parts rest on one passage, a refutation shows before support, and that before
    neither."""
    order = (Stance.REFUTES, Stance.SUPPORTS, Stance.NEUTRAL)
    shown: dict[int, Passage] = {}
    tagger = evidence.tools.models["entities"]
    for found, part, labelled in sorted(judgements, key=lambda j: order.index(j.found.stance)):
        telling = _is_shown_whole(found) or (found.note and found.is_near)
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
