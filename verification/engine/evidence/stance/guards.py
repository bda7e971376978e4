"""Rules that stop a passage from deciding a claim, whatever the model makes of it."""

from verification.engine.evidence.findings import PassageNote, Stance
from verification.engine.evidence.stance.reading import Reading
from verification.engine.text.quantities import Agreement


def objection(reading: Reading, stance: Stance) -> PassageNote | None:
    """Why the passage cannot take this stance, if it cannot."""
    if _other_subject(reading):
        return PassageNote.OTHER_SUBJECT
    if reading.comparison.agreement is Agreement.INCOMPARABLE:
        return PassageNote.OTHER_FIGURE
    if _only_asks(reading):
        return PassageNote.QUESTION
    if stance is Stance.SUPPORTS and _only_reports(reading):
        return PassageNote.REPORTED
    return None


def _other_subject(reading: Reading) -> bool:
    return 2 * len(reading.absent_from_page) > len(reading.names)


def _only_asks(reading: Reading) -> bool:
    return reading.asks and reading.excerpt.focus == len(reading.excerpt.document.spans) - 1


def _only_reports(reading: Reading) -> bool:
    return reading.adds("rumour", reading.focus) and not reading.adds(
        "confirmation", reading.excerpt.plain
    )
