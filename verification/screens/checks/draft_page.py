"""The two screens of a whole text: choosing its statements, and reading their results."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from verification.checks.display.clashes import clashes_of
from verification.checks.display.labels import OUTCOMES, TONES
from verification.checks.display.marked_text import Highlight, clock, marked_text
from verification.checks.display.own_sources import OwnSource, own_sources
from verification.checks.display.results import CheckResult, ClaimResult
from verification.checks.forms.statements import StatementsForm
from verification.checks.intake.inputs import MAX_CLAIM, MAX_CLAIMS
from verification.engine.drafts.draft import Draft
from verification.engine.drafts.outline import Sign, Span
from verification.engine.retrieval.results import LINKED


@dataclass(frozen=True)
class ClaimRow:
    """One claim, as the text and the table show it."""

    claim: ClaimResult
    span: Span | None
    original: str  # its words in the text, if the claim has others
    speaker: str
    time: str
    sources: list[OwnSource]
    has_unread_links: bool  # nobody has let them be fetched

    @property
    def tone(self) -> str:
        outcome = self.claim.stored.outcome
        return TONES.get(outcome, "neutral") if outcome else "waiting"

    @property
    def outcome(self) -> str:
        return str(OUTCOMES.get(self.claim.stored.outcome, _("No verdict yet")))


def choosing_context(form: StatementsForm) -> dict[str, Any]:
    draft = form.draft
    assert draft
    highlights, statements = [], {}
    for one in draft.outline.statements:
        span = one.start, one.end
        place = f"{one.start}-{one.end}"
        attributes = {"role": "checkbox", "aria-checked": "false", "tabindex": "0"}
        kind = "statement confidential" if one.confidential else "statement"
        highlights.append(
            Highlight(span, "span", attributes | {"class": kind, "data-place": place})
        )
        wording, speaker = draft.wording(one), draft.name_at(one.start) or draft.claimant
        has_name = Sign.NAME in one.signs or one.person or (speaker and speaker in wording)
        statements[place] = {
            "wording": wording[:MAX_CLAIM],
            "speaker": draft.speaker_at(one.start),
            "time": clock(draft.second_at(one.start)),
            "confidential": one.confidential,
            "personless": (lacks_person := draft.lacks_person(one)),
            "nameless": not (has_name or lacks_person),
            "speaking": wording != draft.spoken_wording(one),
        }
    return {
        "form": form,
        "draft": draft,
        "text": marked_text(draft, highlights),
        "statements": statements,
        "links": draft.linked,
        "clashes": clashes_of(draft),
        "has_confidential": any(one.confidential for one in draft.outline.statements),
        "most": MAX_CLAIMS,
        "longest": MAX_CLAIM,
    }


def results_context(result: CheckResult, selected: int) -> dict[str, Any]:
    """Whoever may not see the text gets the claims alone."""
    draft = result.draft
    rows = [_row(claim, draft) for claim in result.claims]
    at = next((at for at, row in enumerate(rows) if row.claim.stored.pk == selected), 0)
    highlights = [_highlight(row, row is rows[at]) for row in rows if row.span]
    outcomes = Counter((row.outcome, row.tone) for row in rows)
    return {
        "rows": rows,
        "current": rows[at],
        "number": at + 1,
        "previous": rows[at - 1] if at else None,
        "next": rows[at + 1] if at + 1 < len(rows) else None,
        "decided": sum(row.claim.verdict is not None for row in rows),
        "tally": [(*kind, count) for kind, count in sorted(outcomes.items(), key=_gravity)],
        "unread_links": sum(row.has_unread_links for row in rows),
        "unplaced": [row for row in rows if not row.span],
        "draft": draft,
        "text": marked_text(draft, highlights) if draft else "",
        "clashes": clashes_of(draft) if draft else [],
    }


def _gravity(counted: tuple[tuple[str, str], int]) -> int:
    return ["bad", "warn", "neutral", "good", "waiting"].index(counted[0][1])


def _row(claim: ClaimResult, draft: Draft | None) -> ClaimRow:
    stored, sources = claim.stored, own_sources(claim)
    # A check from before there were outlines does not know its claims' places.
    span = draft.find(stored.text) if draft and not draft.outline.statements else None
    if not (draft and (span := stored.span or span)):
        return ClaimRow(claim, None, "", "", "", sources, has_unread_links=False)
    return ClaimRow(
        claim,
        span,
        "" if draft.words(span).split() == stored.text.split() else draft.words(span),
        draft.speaker_at(span[0]),
        clock(draft.second_at(span[0])),
        sources,
        has_unread_links=LINKED not in stored.providers and bool(draft.links(span)),
    )


def _highlight(row: ClaimRow, is_selected: bool) -> Highlight:
    assert row.span
    lineage = str(row.claim.stored.lineage)
    attributes = {
        "id": f"mark-{lineage}",
        "href": f"?claim={lineage}",
        "class": f"verdict-mark {row.tone}",
        "title": row.outcome,
        "data-claim": lineage,
    }
    return Highlight(row.span, "a", attributes | ({"aria-current": "true"} if is_selected else {}))
