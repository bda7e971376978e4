"""Choose the pages that may settle a statement, and judge each of them once."""

from dataclasses import replace

from verification.engine.evidence.by_readers import PageToRead, judge_by_readers
from verification.engine.evidence.desk_input import PassageCorrection
from verification.engine.evidence.documents import Document, Excerpt
from verification.engine.evidence.findings import PassageLabel, PassageNote, Stance
from verification.engine.evidence.found import Evidence, FoundPage
from verification.engine.evidence.judgements import Judge, Judgement
from verification.engine.evidence.premises import Coverage
from verification.engine.evidence.subject import Subject
from verification.engine.exact.exact_checks import check_exactly
from verification.engine.exact.findings import Finding, Outcome
from verification.engine.retrieval.results import JOURNALIST, LINKED

PAGES_READ = 6  # for a statement, besides those that a journalist points at
DENIALS = 2  # places kept for pages that call something untrue, however low they rank
_UNRELATED = -4.0  # a page's promise, below which it is not worth reading
_BEHIND = 6.0  # and how far it may be behind the best page that counts, unless it is a denial
_SIDES = {Outcome.CONFIRMS: Stance.SUPPORTS, Outcome.CONTRADICTS: Stance.REFUTES}


def judge(evidence: Evidence, statement: Subject, fold: int | None = None) -> list[Judgement]:
    """`fold` is that of a training claim, which the stance model must not have seen."""
    settled: list[Judgement] = []
    unsettled: list[PageToRead] = []
    for page in _worth_judging(evidence):
        document = page.document
        if statement is not evidence.subject:
            document = document.against(statement)
        corrected, struck = _corrections(evidence, page, statement)
        finding = None if corrected else _exact_finding(evidence, page, document, struck)
        if corrected:
            settled.append(corrected)
        elif finding and finding.outcome in _SIDES:
            settled.append(_by_exact_check(page, finding))
        else:
            objection = _by_exact_check(page, finding) if finding else None
            coverage = Coverage(document, struck)
            unsettled.append(PageToRead(page, coverage, _pointed_at(evidence, page), objection))
    if any(p.objection and p.objection.is_doubt for p in unsettled):
        # Pages copy a made-up quote word for word, so one that doubts it outweighs the copies.
        settled = [
            found.set_aside(PassageNote.REPORTED)
            if found.working and found.stance is Stance.SUPPORTS and not found.page.reliable
            else found
            for found in settled
        ]
    if any(found.counts and found.orders_dates for found in settled):
        # The readers guess at what came first, and so must not contradict the dates.
        unsettled = [page for page in unsettled if page.wanted]
    return [*settled, *judge_by_readers(evidence, unsettled, fold, look_again=not settled)]


def _worth_judging(evidence: Evidence) -> list[FoundPage]:
    """What the journalist pointed at, then denials, then one page an origin, then any other."""
    usable = [page for page in evidence.pages if not page.left_out]
    pointed_at = [page for page in usable if _pointed_at(evidence, page)]
    ranked = sorted((p for p in usable if p.promise > _UNRELATED), key=lambda p: -p.promise)
    counting = [page for page in ranked if page.counts]
    firsts = {page.origin: page for page in reversed(counting)}
    denials = [p for p in counting if any(e.disputes for e in p.document.excerpts[:3])]
    near = [p for p in ranked if not counting or p.promise >= counting[0].promise - _BEHIND]
    queue = [*denials[:DENIALS], *(p for p in near if firsts.get(p.origin) is p), *near]
    chosen = set(list(dict.fromkeys(queue))[:PAGES_READ])
    return list(dict.fromkeys([*pointed_at, *(page for page in ranked if page in chosen)]))


def _pointed_at(evidence: Evidence, page: FoundPage) -> bool:
    """A page that was labelled as of no use is left out, so any label here means useful."""
    return (
        page.corrected_label is not None
        or page.page.provider in (JOURNALIST, LINKED)
        or any(c.search_rank == page.rank for c in evidence.desk.passages)
    )


def _corrections(
    evidence: Evidence, page: FoundPage, statement: Subject
) -> tuple[Judgement | None, set[int]]:
    """The side that a person last gave the page, and the sentences that they ruled out."""
    corrected, struck = None, set[int]()
    for correction in evidence.desk.passages:
        if correction.search_rank != page.rank:
            continue
        excerpt = page.document.between(correction.start, correction.end)
        if correction.stance is Stance.NEUTRAL or correction.label is PassageLabel.NOT_USEFUL:
            struck |= set(range(excerpt.first, excerpt.last + 1))
        elif correction.stance and _is_about(correction, excerpt, statement, evidence):
            agreeing = corrected and corrected.stance is correction.stance
            excerpts = [excerpt, *(corrected.excerpts if corrected and agreeing else ())]
            corrected = Judgement.certain(page, excerpts, Judge.PERSON, correction.stance)
    return corrected, struck


def _is_about(
    correction: PassageCorrection, excerpt: Excerpt, statement: Subject, evidence: Evidence
) -> bool:
    """A corrected stance is on the part that its passage matches best. Support also reaches a
    part that it matches nearly as well."""
    shares = {part: part.hits([excerpt.text]).mean() for part in evidence.statements}
    nearly = 0.7 if correction.stance is Stance.SUPPORTS else 1
    return not shares[statement] < nearly * max(shares.values())


def _exact_finding(
    evidence: Evidence, page: FoundPage, document: Document, struck: set[int]
) -> Finding | None:
    wording, tagger = document.subject, evidence.tools.models["entities"]
    finding = check_exactly(wording.text, wording.language, page.exact_text, tagger)
    if finding and wording.language != evidence.scope.language:
        # The speaker's place is in the second wording, and the result shows the first.
        finding = replace(finding, working=replace(finding.working, claimed=None))
    quoted = [document.between(*span) for span in finding.spans] if finding else []
    return None if any(struck & set(range(e.first, e.last + 1)) for e in quoted) else finding


def _by_exact_check(page: FoundPage, finding: Finding) -> Judgement:
    excerpts: list[Excerpt] = []
    for excerpt in (page.document.between(*span) for span in finding.spans):
        if not any(map(excerpt.overlaps, excerpts)):
            excerpts.append(excerpt)
    stance = _SIDES.get(finding.outcome, Stance.NEUTRAL)
    found = Judgement.certain(page, excerpts, Judge.EXACT_CHECK, stance)
    return replace(found, working=finding.working)
