"""Read short texts, such as notes and snippets, as one. Often none settles a claim alone."""

from collections.abc import Sequence
from dataclasses import replace

from verification.engine.evidence.documents import Document
from verification.engine.evidence.findings import Stance
from verification.engine.evidence.found import Evidence, FoundPage
from verification.engine.evidence.judgements import Judge, Judgement
from verification.engine.evidence.premises import Coverage
from verification.engine.evidence.stance import cascade
from verification.engine.evidence.stance.guards import (
    has_other_source,
    never_names_speaker,
    repeats,
)
from verification.engine.evidence.stance.signs import Signs, names_in
from verification.engine.evidence.stance.task import StanceTask
from verification.engine.evidence.subject import Subject

SHORT = 800  # characters; sentences of longer pages are never joined across pages
_ROOM = 1100  # characters, which is about what a reader takes in
_LEAST_COVERAGE = 0.15  # of the statement


def judge_together(evidence: Evidence, statement: Subject, fold: int | None) -> list[Judgement]:
    """One judgement of them all, given to each that bears on the claim. Empty if none is joined."""
    pages, tools = _short_pages(evidence), evidence.tools
    if not pages:
        return []
    text = "\n".join(page.document.text for page in pages)
    document = Document(statement, text, "", tools.encoders)
    premise = Coverage(document).whole()
    if premise.coverage < _LEAST_COVERAGE:
        return []
    signs = Signs(premise, names_in(document.subject, tools), pages[0].relevance)
    if repeats(evidence.scope.claimant, signs) or never_names_speaker(evidence.scope, signs):
        return []
    cascade.read_quickly([signs], tools.encoders, whole=True)
    cascade.read_carefully([signs], tools.encoders)
    [view] = StanceTask().weigh([signs], tools.models["stance"], fold)
    found = Judgement(pages[0], (), Judge.READERS, *view, signs=signs)
    if found.stance is Stance.REFUTES and has_other_source(evidence.scope, signs):
        return []
    return [
        replace(found, page=page, excerpts=[page.document.between(0, len(page.document.text))])
        for page in pages
        if page is pages[0] or page.lead.coverage >= _LEAST_COVERAGE
    ]


def _short_pages(evidence: Evidence) -> Sequence[FoundPage]:
    """None where the likeliest page is long, since that says more than a few scraps."""
    corrected = {correction.search_rank for correction in evidence.desk.passages}
    chosen, room = [], _ROOM
    ranked = sorted((p for p in evidence.pages if not p.left_out), key=lambda page: -page.promise)
    for page in ranked:
        length = len(page.document.text)
        usable = page.counts and not page.left_out and page.rank not in corrected
        if usable and length <= min(SHORT, room) and page.lead.coverage > 0:
            chosen.append(page)
            room -= length
    return chosen if set(chosen) & set(ranked[:1]) else []
