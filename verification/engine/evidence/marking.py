"""Mark what was heard on the ranked pages: stances, mismatches, names, the pages that decide."""

from collections.abc import Sequence
from dataclasses import replace

from verification.engine.evidence.documents import Excerpt
from verification.engine.evidence.findings import (
    Mismatch,
    PageNote,
    Passage,
    PassageLabel,
    RankedPage,
    Stance,
)
from verification.engine.evidence.pages.task import settled_label
from verification.engine.evidence.ranking import label_passages
from verification.engine.evidence.verdict.deciding import DECISIVE
from verification.engine.evidence.verdict.features import Hearing
from verification.engine.evidence.verdict.hearing import Voice
from verification.engine.text.names.tagger import find_names
from verification.engine.text.quantities.agreement import Agreement


def mark_pages(hearing: Hearing, ranked: Sequence[RankedPage]) -> tuple[RankedPage, ...]:
    dossier = hearing.dossier
    heard: dict[int, list[Excerpt]] = {}
    for voice in hearing.voices:
        heard.setdefault(voice.page, []).append(voice.reading.excerpt)
    labelled = label_passages(dossier, heard)
    pages = {page.search_rank: page for page in ranked}
    for voice in hearing.voices:
        page = pages[dossier.pages[voice.page].search_rank]
        start = voice.reading.excerpt.start
        passage = next((p for p in labelled[voice.page] if p.start == start), None)
        if passage:
            pages[page.search_rank] = _mark_page(hearing, page, voice, passage)
    for source, confidence in zip(dossier.pages, hearing.confidence, strict=True):
        page = pages[source.search_rank]
        if page.label and page.search_rank not in dossier.desk_input.page_labels:
            pages[page.search_rank] = replace(page, label=settled_label(page.label, confidence))
    return tuple(pages.values())


def _mark_page(hearing: Hearing, page: RankedPage, voice: Voice, passage: Passage) -> RankedPage:
    marked = _mark_passage(hearing, voice, passage)
    others = [p for p in page.passages if p.end <= marked.start or p.start >= marked.end]
    passages = sorted([*others, marked], key=lambda p: (p.stance is Stance.NEUTRAL, -p.score))
    page = replace(page, passages=tuple(passages))
    if voice.repeats_claimant and PageNote.REPEATS_CLAIMANT not in page.notes:
        page = replace(page, notes=(*page.notes, PageNote.REPEATS_CLAIMANT))
    return page


def _mark_passage(hearing: Hearing, voice: Voice, passage: Passage) -> Passage:
    reading, judgement = voice.reading, voice.judgement
    confidence = float(judgement.chances.max())
    # A stance too unsure to count would only mislead beside the verdict.
    stance = judgement.stance if confidence >= DECISIVE else Stance.NEUTRAL
    comparison = reading.comparison
    differs = comparison.agreement is Agreement.DIFFERS and stance is not Stance.SUPPORTS
    names = find_names(passage.text, reading.language, hearing.dossier.tools.models["entities"])
    return replace(
        passage,
        label=passage.label if stance is Stance.NEUTRAL else PassageLabel.USEFUL,
        stance=stance,
        confidence=round(confidence if stance is judgement.stance else 1 - confidence, 4),
        note=judgement.note,
        mismatch=Mismatch(comparison.claimed, comparison.found) if differs else None,
        names=tuple((name.start, name.end) for name in names),
    )
