"""Put the pages in order, with their labels and their most promising passages."""

from collections.abc import Sequence
from itertools import chain

from verification.engine.evidence.documents import Excerpt
from verification.engine.evidence.findings import (
    PageLabel,
    PageNote,
    Passage,
    PassageLabel,
    RankedPage,
)
from verification.engine.evidence.found import Evidence, FoundPage
from verification.engine.evidence.grouped import compute
from verification.engine.evidence.pages.task import PagesTask, describe_pages
from verification.engine.evidence.passages.features import Passages
from verification.engine.evidence.passages.task import GROUPS, PassagesTask
from verification.engine.evidence.relevance import relevance_of

_FURTHER_PASSAGES = 3  # this many of the best pages each show a second passage
_SET_ASIDE = {PageNote.OWN_ARTICLE, PageNote.EXCLUDED}


def rank_pages(evidence: Evidence) -> tuple[RankedPage, ...]:
    model = evidence.tools.models["pages"]
    example = describe_pages(evidence, model.card.groups, [p.page for p in evidence.pages])
    answers = dict(zip(evidence.pages, *PagesTask().answer(model, [example]), strict=True))
    best = sorted(answers, key=lambda page: -answers[page].score)[:_FURTHER_PASSAGES]
    labels = {page: page.corrected_label or PageLabel(a.label) for page, a in answers.items()}
    shown = {
        page: [*corrected, *(e for e in found if not any(map(e.overlaps, corrected)))]
        for page, label in labels.items()
        for corrected in [list(_corrected(evidence, page))]
        for found in [page.document.excerpts[: (label != "not_relevant") * (1 + (page in best))]]
        if corrected or found
    }
    passages = dict(zip(shown, label_passages(evidence, list(shown.items())), strict=True))
    ranked = [
        RankedPage(p.rank, labels[p], answer.score, p.origin, passages.get(p, ()), p.notes)
        for p, answer in answers.items()
    ]
    unread = [RankedPage(page.search_rank, None, 0.0) for page in evidence.unread]
    return in_order(evidence, [*ranked, *unread])


def in_order(evidence: Evidence, pages: Sequence[RankedPage]) -> tuple[RankedPage, ...]:
    """By score. A journalist's label outranks the model; unread pages come last."""

    def place(page: RankedPage) -> tuple[bool, bool, float, int]:
        corrected = evidence.desk.page_labels.get(page.search_rank)
        score = 1.5 - list(PageLabel).index(corrected) * 0.6 if corrected else page.score
        return page.label is None, bool(_SET_ASIDE & set(page.notes)), -score, page.search_rank

    return tuple(sorted(pages, key=place))


def label_passages(
    evidence: Evidence, wanted: Sequence[tuple[FoundPage, Sequence[Excerpt]]]
) -> list[tuple[Passage, ...]]:
    """Each group of a page's passages, with the model's labels or else a person's."""
    if not wanted:
        return []
    tools = evidence.tools
    model = tools.models["passages"]
    # All at once, so that every core has work. Each group then finds its scores kept.
    scored = (found for page, found in wanted if page.likely_relevance is None)
    relevance_of(list(chain.from_iterable(scored)), tools.encoders)
    passages = (Passages(p.document, found, tools, p.likely_relevance) for p, found in wanted)
    examples = [compute(GROUPS, model.card.groups, own) for own in passages]
    labelled = []
    for (page, found), answers in zip(wanted, PassagesTask().answer(model, examples), strict=True):
        corrected = _corrected(evidence, page)
        labelled.append(
            tuple(
                Passage(e.start, e.end, e.text, corrected.get(e) or PassageLabel(a.label), a.score)
                for e, a in zip(found, answers, strict=True)
            )
        )
    return labelled


def _corrected(evidence: Evidence, page: FoundPage) -> dict[Excerpt, PassageLabel | None]:
    return {
        page.document.between(correction.start, correction.end): correction.label
        for correction in evidence.desk.passages
        if correction.search_rank == page.rank
    }
