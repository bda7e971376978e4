"""Rules that stop a passage from deciding a claim, whatever the model makes of it."""

from scipy.special import softmax

from verification.engine.evidence.findings import PassageNote, Stance
from verification.engine.evidence.stance.reading import Reading
from verification.engine.text.quantities.agreement import Agreement, states_amount

_SAYS_SO = 0.2  # the least that the NLI model must give a side


def objection(reading: Reading, stance: Stance) -> PassageNote | None:
    """Why the passage cannot take this stance, if it cannot."""
    if _other_subject(reading, stance):
        return PassageNote.OTHER_SUBJECT
    if reading.comparison.agreement is Agreement.INCOMPARABLE:
        return PassageNote.OTHER_FIGURE
    if _only_asks(reading) or (stance is Stance.SUPPORTS and reading.reply < 0):
        return PassageNote.QUESTION
    if stance is Stance.SUPPORTS and _only_reports(reading):
        return PassageNote.REPORTED
    return None


def _other_subject(reading: Reading, stance: Stance) -> bool:
    """The NLI model calls any other name a contradiction, so refuting is held to more."""
    absent, named = len(reading.absent_from_page), len(reading.names)
    return 2 * absent > named or (stance is Stance.REFUTES and 0 < named <= 2 * absent)


def _only_asks(reading: Reading) -> bool:
    return not reading.excerpt.assertions and not reading.reply


def _only_reports(reading: Reading) -> bool:
    passage = reading.excerpt.plain
    denies = reading.adds("denial", passage)
    if reading.negated:  # knocking a rumour down supports a claim that it is not so
        return reading.adds("rumour", reading.focus) and not denies
    return denies or (
        reading.adds("rumour", reading.focus) and not reading.adds("confirmation", passage)
    )


def grounded(reading: Reading, stance: Stance) -> bool:
    """Whether anything in the passage says so. Being on topic is never enough to take a side."""
    entailed, _, contradicted = softmax(reading.logits)
    denies = reading.adds("denial", f"{reading.excerpt.plain} {reading.after}")
    agreement, claim = reading.comparison.agreement, reading.subject
    if stance is Stance.REFUTES:
        differs = agreement is Agreement.DIFFERS
        return bool(contradicted >= _SAYS_SO or reading.reply < 0 or denies or differs)
    if reading.reply > 0 or (denies and reading.negated):
        return True
    # The NLI model overlooks figures, so a claim's figure must be there by value.
    figured = agreement is Agreement.AGREES or (
        agreement is Agreement.NONE and not states_amount(claim.text, claim.language)
    )
    return bool(entailed >= _SAYS_SO and figured)
