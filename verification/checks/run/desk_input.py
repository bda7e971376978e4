"""Turn a claim's corrections into what the engine is told."""

from collections.abc import Iterable

from verification.checks.models import Check, CheckedClaim, Correction
from verification.checks.store.page_rows import load_articles
from verification.engine.evidence.desk_input import DeskInput, PassageCorrection
from verification.engine.evidence.findings import PageLabel, PassageLabel, Stance

Kind = Correction.Kind
YES = "yes"  # the value of a switch that is on; one that is off is empty


def desk_input_for(claim: CheckedClaim, corrections: Iterable[Correction] = ()) -> DeskInput:
    """With no corrections, this is what the models' first answer was given."""
    latest = {(c.kind, c.search_rank or 0, c.start or 0, c.end or 0): c.value for c in corrections}
    passages: dict[tuple[int, int, int], dict[str, str]] = {}
    for (kind, rank, start, end), value in latest.items():
        if kind in (Kind.PASSAGE_LABEL, Kind.STANCE):
            passages.setdefault((rank, start, end), {})[kind] = value
    own_url, own_text = _own_article(claim.in_check)
    return DeskInput(
        ratings=claim.retrieval.ratings,
        own_url=own_url,
        own_text=own_text,
        exclude_later=latest.get((Kind.EXCLUDE_LATER, 0, 0, 0)) == YES,
        excluded=frozenset(
            rank for (kind, rank, *_), value in latest.items() if kind == Kind.EXCLUDED and value
        ),
        page_labels={
            rank: PageLabel(value)
            for (kind, rank, *_), value in latest.items()
            if kind == Kind.PAGE_LABEL
        },
        passages=tuple(
            PassageCorrection(
                *where,
                PassageLabel(values[Kind.PASSAGE_LABEL]) if Kind.PASSAGE_LABEL in values else None,
                Stance(values[Kind.STANCE]) if Kind.STANCE in values else None,
            )
            for where, values in sorted(passages.items())
        ),
    )


def _own_article(check: Check) -> tuple[str | None, str]:
    if check.kind == Check.Kind.CLAIM or not (row := check.pages.articles().first()):
        return None, ""
    article = load_articles([row]).get(row.pk)
    return row.served_from or row.url or None, article.text if article else ""
