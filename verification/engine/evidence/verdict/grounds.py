"""The verdict with its grounds: the origins for and against, each part, and what is missing."""

from collections.abc import Sequence
from dataclasses import replace

from verification.engine.evidence.documents import ON_TOPIC
from verification.engine.evidence.findings import (
    Gap,
    Origin,
    Part,
    PassageNote,
    Stance,
    Verdict,
    VerdictLabel,
)
from verification.engine.evidence.judgements import Judge, Judgement
from verification.engine.evidence.readers import PAIRS
from verification.engine.evidence.verdict.rules import CALLED, Decision, deciding_part
from verification.engine.evidence.verdict.sides import Sides
from verification.engine.evidence.verdict.task import VerdictTask, describe_sides, withheld
from verification.engine.evidence.verdict.track_record import track_record

_GAP_OF = {
    PassageNote.BOTH_SIDES: Gap.BOTH_SIDES,
    PassageNote.UNPROVEN: Gap.UNPROVEN,
    PassageNote.ALLEGED: Gap.ONLY_ALLEGED,
    PassageNote.CLAIMANT: Gap.ONLY_REPEATED,
    PassageNote.REPORTED: Gap.ONLY_REPEATED,
}


def give_verdict(parts: Sequence[Sides]) -> Verdict:
    evidence = parts[0].evidence
    scope, model = evidence.scope, evidence.tools.models["verdict"]
    decisions = VerdictTask().decide_parts(model, describe_sides(parts, model.card.groups))
    verdicts = [_explain(*both) for both in zip(parts, decisions, strict=True)]
    whole = verdicts[deciding_part(decisions)]
    if label := withheld(scope):
        gaps = () if scope.uncheckable else (Gap.LANGUAGE,)
        whole = Verdict(label, whole.p_true, gaps=gaps, uncheckable=scope.uncheckable)
    elif len(parts) > 1:
        whole = _of_parts(whole, verdicts)
        whole = replace(whole, parts=tuple(map(Part, scope.parts, verdicts)))
    measured = whole.label in CALLED and not whole.by_correction
    pairs = dict.fromkeys(f.signs.pair for part in parts for f in part.judgements if f.signs)
    return replace(
        whole,
        attribution=scope.attribution,
        track_record=track_record(model, scope.language, whole.label) if measured else None,
        readers=tuple(reader.identity for pair in pairs for reader in PAIRS[pair]),
    )


def _of_parts(weakest: Verdict, verdicts: Sequence[Verdict]) -> Verdict:
    if weakest.label is VerdictLabel.SUPPORTED:
        origins = {origin.number: origin for v in reversed(verdicts) for origin in v.origins}
        return replace(
            weakest,
            origins=tuple(sorted(origins.values(), key=lambda origin: -origin.confidence)),
            gaps=tuple({gap: None for verdict in verdicts for gap in verdict.gaps}),
            by_correction=any(verdict.by_correction for verdict in verdicts),
        )
    partly = any(verdict.label is VerdictLabel.SUPPORTED for verdict in verdicts)
    if weakest.label is VerdictLabel.INSUFFICIENT and partly:
        return replace(weakest, gaps=(Gap.PARTS_OPEN,))
    return weakest


def _explain(sides: Sides, decision: Decision) -> Verdict:
    if decision.label is VerdictLabel.INSUFFICIENT:
        return Verdict(*decision, gaps=(_gap(sides),), closest=_closest(sides))
    agreeing = sides.on(Stance.SUPPORTS if decision.label is CALLED[0] else Stance.REFUTES)
    alone = decision.label in CALLED and (len(agreeing) == 1 or sides.joined)
    return Verdict(
        *decision,
        origins=tuple(_origin(sides, found) for found in sides.taken),
        gaps=(Gap.SECOND_SOURCE,) if alone else (),
        by_correction=any(found.by is Judge.PERSON for found in sides.taken),
        joined=sides.joined and len(agreeing) > 1,
    )


def _origin(sides: Sides, found: Judgement) -> Origin:
    number, (quote, *others) = found.page.origin, found.excerpts
    return Origin(
        number,
        found.stance,
        round(found.confidence, 4),
        tuple(p.rank for p in sides.evidence.pages if p.origin == number and not p.left_out),
        found.page.rank,
        quote.start,
        tuple(excerpt.start for excerpt in others),
    )


def _gap(sides: Sides) -> Gap:
    notes = {found.note for found in sides.judgements if found.is_near}
    sided = [found for found in sides.judgements if found.stance is not Stance.NEUTRAL]
    unclear = any(not found.is_a_say for found in sided)
    on_topic = any(p.lead.coverage >= ON_TOPIC and not p.left_out for p in sides.evidence.pages)
    reasons = [
        (Gap.NO_PAGES, not sides.evidence.pages),
        (Gap.UNVOUCHED, bool(sides.on(Stance.SUPPORTS)) or unclear),
        (Gap.TOO_WEAK, bool(sides.taken)),
        (Gap.BOTH_SIDES, any(found.counts for found in sided)),
        *((gap, note in notes) for note, gap in _GAP_OF.items()),
        (Gap.ONLY_REPEATED, any(found.stance is Stance.SUPPORTS for found in sided)),
        (Gap.NOTHING_DECISIVE, on_topic),
    ]
    return next((gap for gap, holds in reasons if holds), Gap.NOTHING_RELEVANT)


def _closest(sides: Sides) -> Origin | None:
    near = [found for found in sides.judgements if found.is_near]
    best = max(near, key=lambda found: found.coverage + found.leaning[:2].max() / 2, default=None)
    return _origin(sides, best) if best else None
