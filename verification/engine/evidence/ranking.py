"""Put a dossier's pages in order, with their labels and their most promising passages."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from verification.engine.evidence.documents import Excerpt
from verification.engine.evidence.dossier import Dossier
from verification.engine.evidence.findings import (
    PageLabel,
    PageNote,
    Passage,
    PassageLabel,
    RankedPage,
)
from verification.engine.evidence.grouped import compute
from verification.engine.evidence.pages.task import PagesTask, describe_pages
from verification.engine.evidence.passages.features import GROUPS, Passages
from verification.engine.evidence.passages.task import PassagesTask
from verification.engine.evidence.standing import Standing

_FURTHER_PASSAGES = 3  # this many of the best pages each show a second passage
_SET_ASIDE = {PageNote.OWN_ARTICLE, PageNote.EXCLUDED}


def rank_pages(dossier: Dossier, standings: Sequence[Standing]) -> tuple[RankedPage, ...]:
    model = dossier.tools.models["pages"]
    example = describe_pages(dossier, model.card.groups, dossier.pages)
    [answers] = PagesTask().answer(model, [example])
    scores = np.array([answer.score for answer in answers])
    best = np.argsort(-scores, kind="stable")[:_FURTHER_PASSAGES].tolist()
    corrected = dossier.desk_input.page_labels
    labels = [
        corrected.get(page.search_rank) or PageLabel(answer.label)
        for page, answer in zip(dossier.pages, answers, strict=True)
    ]
    shown = {
        at: document.excerpts[: 2 if at in best else 1]
        for at, document in enumerate(dossier.documents)
        if labels[at] is not PageLabel.NOT_RELEVANT
    }
    passages = label_passages(dossier, shown)
    ranked = [
        RankedPage(
            page.search_rank, label, score, standing.origin, passages.get(at, ()), standing.notes
        )
        for at, (page, label, score, standing) in enumerate(
            zip(dossier.pages, labels, scores.tolist(), standings, strict=True)
        )
    ]
    unread = [RankedPage(page.search_rank, None, 0.0) for page in dossier.unread]
    return _in_order(dossier, [*ranked, *unread])


def _in_order(dossier: Dossier, pages: Sequence[RankedPage]) -> tuple[RankedPage, ...]:
    """By score. A journalist's label outranks the model; unread pages come last."""

    def place(page: RankedPage) -> tuple[bool, bool, float, int]:
        corrected = dossier.desk_input.page_labels.get(page.search_rank)
        score = 1.5 - list(PageLabel).index(corrected) * 0.6 if corrected else page.score
        return page.label is None, bool(_SET_ASIDE & set(page.notes)), -score, page.search_rank

    return tuple(sorted(pages, key=place))


def label_passages(
    dossier: Dossier, wanted: dict[int, list[Excerpt]]
) -> dict[int, tuple[Passage, ...]]:
    """For each page, by its place in the dossier: these passages, and any that were corrected."""
    model = dossier.tools.models["passages"]
    labels: dict[Excerpt, PassageLabel] = {}
    places = {page.search_rank: at for at, page in enumerate(dossier.pages)}
    wanted = dict(wanted)
    for correction in dossier.desk_input.passages:
        if (at := places.get(correction.search_rank)) is not None:
            excerpt = dossier.documents[at].between(correction.start, correction.end)
            wanted[at] = [*(e for e in wanted.get(at, ()) if not e.overlaps(excerpt)), excerpt]
            if correction.label:
                labels[excerpt] = correction.label
    if not wanted:
        return {}
    dossier.relevance.of([excerpt for excerpts in wanted.values() for excerpt in excerpts])
    examples = [
        compute(
            GROUPS,
            model.card.groups,
            Passages(
                dossier.documents[at], found, partial(dossier.relevance.of, found), dossier.tools
            ),
        )
        for at, found in wanted.items()
    ]
    return {
        at: tuple(
            Passage(e.start, e.end, e.text, labels.get(e) or PassageLabel(a.label), a.score)
            for e, a in zip(found, answers, strict=True)
        )
        for (at, found), answers in zip(
            wanted.items(), PassagesTask().answer(model, examples), strict=True
        )
    }
