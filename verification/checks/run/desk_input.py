"""Turn a claim's corrections into what the engine is told."""

from collections.abc import Iterable
from dataclasses import replace

from verification.checks.models import Check, CheckedClaim, Correction
from verification.checks.store.page_rows import load_articles
from verification.engine.evidence.desk_input import DeskInput, PassageCorrection
from verification.engine.evidence.findings import PageLabel, PassageLabel, Stance

Kind = Correction.Kind
YES = "yes"  # the value of a switch that is on; one that is off is empty


def desk_input_for(claim: CheckedClaim, corrections: Iterable[Correction] = ()) -> DeskInput:
    """Corrections apply once each, the newest last. With none, this is what the models' first
    answer was given."""
    own_url, own_text = _own_article(claim.in_check)
    desk = DeskInput(claim.retrieval.ratings, own_url, own_text)
    for correction in corrections:
        rank, value = correction.search_rank or 0, correction.value
        where = rank, correction.start or 0, correction.end or 0
        match correction.kind:
            case Kind.EXCLUDE_LATER:
                desk = replace(desk, exclude_later=value == YES)
            case Kind.EXCLUDED:
                excluded = desk.excluded | {rank} if value else desk.excluded - {rank}
                desk = replace(desk, excluded=excluded)
            case Kind.PAGE_LABEL:
                desk = desk.with_page_label(rank, PageLabel(value))
            case Kind.PASSAGE_LABEL:
                desk = desk.with_passage(PassageCorrection(*where, label=PassageLabel(value)))
            case Kind.STANCE:
                desk = desk.with_passage(PassageCorrection(*where, stance=Stance(value)))
    return desk


def _own_article(check: Check) -> tuple[str | None, str]:
    if check.kind == Check.Kind.CLAIM or not (row := check.pages.articles().first()):
        return None, ""
    article = load_articles([row]).get(row.pk)
    return row.served_from or row.url or None, article.text if article else ""
