"""The verdict with its grounds: the origins for and against, and what is missing."""

from collections.abc import Sequence

from verification.engine.claims.kinds import uncheckable
from verification.engine.evidence.documents import ON_TOPIC
from verification.engine.evidence.findings import Gap, Origin, PassageNote, Verdict, VerdictLabel
from verification.engine.evidence.stance.task import STANCES
from verification.engine.evidence.standing import Standing
from verification.engine.evidence.verdict.deciding import CALLED, DECISIVE, track_record
from verification.engine.evidence.verdict.features import Hearing
from verification.engine.evidence.verdict.hearing import Voice
from verification.engine.evidence.verdict.task import VerdictTask, describe_hearing
from verification.engine.languages import LANGUAGES


def give_verdict(hearing: Hearing, standings: Sequence[Standing]) -> Verdict:
    dossier = hearing.dossier
    claim, model = dossier.subject, dossier.tools.models["verdict"]
    [[answer]] = VerdictTask().answer(model, [describe_hearing(hearing, model.card.groups)])
    label = VerdictLabel(answer.label)
    weighed = label is not VerdictLabel.NOT_CHECKABLE and claim.language in LANGUAGES
    origins = _origins(hearing, standings) if weighed else ()
    return Verdict(
        label,
        answer.score,
        origins,
        _gaps(label, hearing, origins),
        uncheckable(claim.text, claim.language),
        dossier.attribution,
        track_record(model, claim.language, answer.score) if label in CALLED else None,
    )


def _origins(hearing: Hearing, standings: Sequence[Standing]) -> tuple[Origin, ...]:
    """An origin that says both things is listed on both sides."""
    pages = hearing.dossier.pages
    found: dict[tuple[int, int], Origin] = {}
    for voice in sorted(hearing.voices, key=lambda voice: -voice.chances[:2].max()):
        side = int(voice.chances[:2].argmax())
        if voice.chances[side] >= DECISIVE and (voice.origin, side) not in found:
            found[voice.origin, side] = Origin(
                voice.origin,
                STANCES[side],
                round(float(voice.chances[side]), 4),
                tuple(
                    page.search_rank
                    for page, standing in zip(pages, standings, strict=True)
                    if standing.origin == voice.origin and standing.heard
                ),
                pages[voice.page].search_rank,
                voice.reading.excerpt.start,
            )
    return tuple(found.values())


def _gaps(label: VerdictLabel, hearing: Hearing, origins: Sequence[Origin]) -> tuple[Gap, ...]:
    if label in CALLED:
        agreeing = [o for o in origins if o.stance is STANCES[CALLED.index(label)]]
        return (Gap.SECOND_SOURCE,) if len(agreeing) == 1 else ()
    if label is not VerdictLabel.INSUFFICIENT:
        return ()
    reasons = {
        Gap.LANGUAGE: hearing.dossier.subject.language not in LANGUAGES,
        Gap.NO_PAGES: not hearing.dossier.pages,
        Gap.TOO_WEAK: bool(origins),
        Gap.ONLY_REPEATED: any(map(_repeats, hearing.voices)),
        Gap.NOTHING_DECISIVE: any(v.reading.excerpt.coverage >= ON_TOPIC for v in hearing.voices),
    }
    return (next((gap for gap, holds in reasons.items() if holds), Gap.NOTHING_RELEVANT),)


def _repeats(voice: Voice) -> bool:
    uncounted = voice.judgement.chances[0] >= DECISIVE > voice.chances[0]
    return bool(uncounted or voice.judgement.note is PassageNote.REPORTED)
