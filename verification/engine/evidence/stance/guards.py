"""Objections that stop a premise from deciding a claim, whatever the readers make of it."""

import re

from verification.engine.claims.scope import Scope
from verification.engine.evidence.cues import count_cues, count_quotes
from verification.engine.evidence.findings import PassageNote, Stance
from verification.engine.evidence.stance.signs import Signs
from verification.engine.text.names.mentions import Name, missing_names
from verification.engine.text.normalise import tidy
from verification.engine.text.quantities.agreement import Agreement

_AMOUNT, _YEAR = re.compile(r"\d"), re.compile(r"\b(?:19|20)\d\d\b")
_ANSWERS = 0.9  # what the careful reader must give a refutation that follows a question
SAYS_SO = 0.3  # the least that one of the readers must give a side


def objection(signs: Signs, stance: Stance) -> PassageNote | None:
    """Why the premise cannot take this side, if it cannot."""
    supports = stance is Stance.SUPPORTS
    denies = signs.adds("denial", signs.body)
    objections = {
        PassageNote.OTHER_SUBJECT: _other_subject(signs),
        PassageNote.OTHER_EVENT: not supports and signs.unrelated,
        PassageNote.TABLE: signs.in_table,
        PassageNote.OTHER_FIGURE: supports and _other_figure(signs),
        PassageNote.QUESTION: _only_asks(signs, supports, denies),
        PassageNote.UNPROVEN: signs.adds("unproven", signs.focus) and not denies,
        PassageNote.REPORTED: supports and _only_reports(signs),
        PassageNote.ALLEGED: _one_side(signs, supports, denies),
    }
    return next((note for note, holds in objections.items() if holds), None)


def grounded(signs: Signs, stance: Stance) -> bool:
    """Whether anything in the premise says so. Being on topic is never enough to take a side."""
    denies = signs.adds("denial", f"{signs.title} {signs.body} {signs.after}")
    if stance is Stance.SUPPORTS:
        return bool(signs.views[:, 0].max() >= SAYS_SO or signs.reply > 0 or denies)
    differs = signs.comparison.agreement is Agreement.DIFFERS
    return bool(signs.views[:, 1].max() >= SAYS_SO or signs.reply < 0 or denies or differs)


def _other_subject(signs: Signs) -> bool:
    """The readers call any other name a contradiction, so the page must have the claim's."""
    return 2 * len(signs.absent_from_page) > len(signs.names)


def _other_figure(signs: Signs) -> bool:
    """The readers overlook figures, so a premise cannot support one by giving another.
    News seldom names its own year, so a missing year is no objection."""
    missing = any(_AMOUNT.search(figure) and not _YEAR.search(figure) for figure in signs.unmatched)
    agreement = signs.comparison.agreement
    return agreement is Agreement.DIFFERS or (missing and agreement is Agreement.INCOMPARABLE)


def _only_asks(signs: Signs, supports: bool, denies: bool) -> bool:
    if supports:
        return signs.reply < 0 or signs.asks
    return signs.asks and not denies and signs.views[0, 1] < _ANSWERS


def _one_side(signs: Signs, supports: bool, denies: bool) -> bool:
    """An accusation proves nothing, and nor does the accused's denial of it."""
    if signs.in_claim("saying"):  # then the claim is that somebody said so
        return False
    if supports:
        return signs.adds("accusation", signs.focus)
    return denies and signs.adds("accusation", signs.body) and not signs.adds("rumour", signs.body)


def _only_reports(signs: Signs) -> bool:
    denies = signs.adds("denial", signs.body)
    if signs.negated:  # knocking a rumour down supports a claim that it is not so
        return signs.adds("rumour", signs.focus) and not denies
    return signs.adds("rumour", signs.focus) and not signs.adds("confirmation", signs.body)


def lacks_speaker(signs: Signs) -> bool:
    """Whether the claim gives words in quotation marks to somebody whom the focus does not name.
    The readers see the words and overlook the speaker. Only an exact check can follow "he said"."""
    quotes = count_quotes(signs.subject.text) and signs.in_claim("saying")
    return bool(quotes) and any(name.kind == "PER" for name in signs.absent_from_focus)


def never_names_speaker(scope: Scope, signs: Signs) -> bool:
    """Whether "X said Y" is checked against a page without X, which can only tell whether Y."""
    speaker = scope.attribution.speaker if scope.attribution else ""
    names = [name for name in signs.names if name.text in speaker and signs.in_claim("saying")]
    if not names or any(name not in signs.absent_from_page for name in names):
        return False
    return len(missing_names(names, signs.document.text, signs.language)) == len(names)


def has_other_source(scope: Scope, signs: Signs) -> bool:
    """The readers take "organisers said" to contradict "police said". A page may have another
    word for a source without a name, so it can still deny what was said, or give another figure."""
    speaker, document = tidy(scope.attribution.speaker) if scope.attribution else "", signs.document
    if not speaker or speaker not in signs.subject.text or document.foreign:
        return False
    if signs.comparison.agreement is Agreement.DIFFERS or signs.adds("denial", signs.body):
        return False
    on_page = document.terms_within()[document.terms_in(speaker)]
    is_named = any(n.text in speaker and n not in signs.absent_from_page for n in signs.names)
    return not is_named and 2 * int(on_page.sum()) <= len(on_page)


def repeats(claimant: str, signs: Signs) -> bool:
    """Whether the focus gives the claim as the claimant's own words."""
    if not claimant.strip():
        return False
    claim = signs.subject
    name = [Name(0, len(claimant), claimant, "PER", claim.language)]
    if signs.in_claim("saying") and not missing_names(name, claim.text, claim.language):
        return False  # a claim that someone said something is confirmed by a page that quotes them
    return bool(count_cues("saying", signs.focus, signs.language)) and not missing_names(
        name, signs.premise.narrowed.body, signs.language
    )
