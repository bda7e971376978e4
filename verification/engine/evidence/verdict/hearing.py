"""Choose the few passages that the NLI model reads, and turn each into a voice on the claim."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from scipy.special import softmax

from verification.engine.evidence.cues import count_cues
from verification.engine.evidence.documents import ON_TOPIC, Excerpt
from verification.engine.evidence.dossier import Dossier
from verification.engine.evidence.findings import PassageLabel, PassageNote, Stance
from verification.engine.evidence.stance.reading import Reading, read_passages
from verification.engine.evidence.stance.task import STANCES, Judgement, StanceTask
from verification.engine.evidence.standing import Standing
from verification.engine.learning.heads import Array
from verification.engine.retrieval.results import JOURNALIST
from verification.engine.text.names.tagger import Name, missing_names
from verification.engine.text.normalise import normalise

HEARD = 8  # passages a claim
DENIALS = 2  # places kept for passages that call something untrue, however low they rank
_UNRELATED = -2.5  # a passage's promise, below which it is not worth reading
_SILENT = np.array([0.0, 0.0, 1.0])


@dataclass(frozen=True, eq=False)
class Voice:
    """One passage's word on the claim. `page` is its page's place in the dossier."""

    page: int
    origin: int
    reading: Reading
    judgement: Judgement
    chances: Array  # what counts towards the verdict, by `STANCES`
    entailment: Array  # the NLI model's own view, likewise
    repeats_claimant: bool = False


def hear(dossier: Dossier, standings: Sequence[Standing], fold: int | None = None) -> list[Voice]:
    chosen, stances = _choose(dossier, standings)
    readings = read_passages([excerpt for _, excerpt in chosen], dossier.relevance, dossier.tools)
    judgements = StanceTask().judge(readings, dossier.tools.models["stance"], fold)
    voices = []
    for (page, excerpt), reading, judgement in zip(chosen, readings, judgements, strict=True):
        view = softmax(reading.logits)[[0, 2, 1]]
        voice = Voice(page, standings[page].origin, reading, judgement, judgement.chances, view)
        if stance := stances.get(excerpt):
            sure = np.array([0.98 if stance is other else 0.01 for other in STANCES])
            voice = replace(voice, judgement=Judgement(sure, sure), chances=sure, entailment=sure)
        elif judgement.stance is not Stance.REFUTES and _repeats(dossier.claimant, reading):
            note = PassageNote.REPORTED if judgement.stance is Stance.SUPPORTS else judgement.note
            passed_on = Judgement(_SILENT, judgement.leaning, note)
            voice = replace(voice, judgement=passed_on, chances=_SILENT, repeats_claimant=True)
        elif not standings[page].counts:
            voice = replace(voice, chances=_SILENT)
        voices.append(voice)
    return voices


def _choose(
    dossier: Dossier, standings: Sequence[Standing]
) -> tuple[list[tuple[int, Excerpt]], dict[Excerpt, Stance]]:
    """What the journalist pointed at, then one passage an origin, then others while room lasts."""
    asked, struck, stances = _corrections(dossier, standings)
    promise = dossier.promise
    order = [
        at
        for at in np.argsort(-promise, kind="stable").tolist()
        if standings[at].heard and promise[at] > _UNRELATED
    ]
    leads = [(at, dossier.leads[at]) for at in order]
    further = [
        (at, excerpt)
        for at in order[:HEARD]
        for excerpt in dossier.documents[at].excerpts[1:3]
        if not excerpt.document.foreign and excerpt.coverage >= ON_TOPIC
    ]
    counting = [(at, lead) for at, lead in leads if standings[at].counts]
    firsts = {standings[at].origin: (at, lead) for at, lead in reversed(counting)}.values()
    denials = [(at, excerpt) for at, excerpt in chain(counting, further) if excerpt.disputes]
    queue = chain(denials[:DENIALS], (lead for lead in leads if lead in firsts), leads, further)
    kept = [(at, e) for at, e in list(dict.fromkeys(queue))[:HEARD] if not _overlaps(e, struck)]
    return [*asked, *(found for found in kept if found not in asked)], stances


def _corrections(
    dossier: Dossier, standings: Sequence[Standing]
) -> tuple[list[tuple[int, Excerpt]], list[Excerpt], dict[Excerpt, Stance]]:
    """Passages that must be heard, passages that the journalist has ruled on, and their stances."""
    desk_input = dossier.desk_input
    places = {page.search_rank: at for at, page in enumerate(dossier.pages) if standings[at].heard}
    asked, ruled, stances = [], [], {}
    for correction in desk_input.passages:
        if (at := places.get(correction.search_rank)) is None:
            continue
        excerpt = dossier.documents[at].between(correction.start, correction.end)
        ruled.append(excerpt)
        if correction.label is not PassageLabel.NOT_USEFUL:
            asked.append((at, excerpt))
        if correction.stance:
            stances[excerpt] = correction.stance
    for rank, at in places.items():
        # A page that was labelled as of no use has no place here, so any label means useful.
        wanted = rank in desk_input.page_labels or dossier.pages[at].provider == JOURNALIST
        if wanted and not _overlaps(dossier.leads[at], ruled):
            asked.append((at, dossier.leads[at]))
    return list(dict.fromkeys(asked)), ruled, stances


def _overlaps(excerpt: Excerpt, others: Sequence[Excerpt]) -> bool:
    return any(excerpt.overlaps(other) for other in others)


def _repeats(claimant: str, reading: Reading) -> bool:
    """Whether the matching sentence gives the claim as the claimant's own words."""
    if not claimant.strip():
        return False
    document = reading.excerpt.document
    sentence = document.sentences[reading.excerpt.focus]
    name = Name(0, len(claimant), claimant, "PER", reading.subject.language)
    return (
        # A claim that someone said something is confirmed by a page that quotes them.
        bool(missing_names([name], reading.subject.text, reading.subject.language))
        or not reading.in_claim("saying")
    ) and bool(
        count_cues("saying", normalise(sentence), document.language)
        and not missing_names([name], reading.excerpt.text, document.language)
    )
