"""Bylines that name no one person, and so have no style to compare."""

import re

from verification.engine.text.normalise import normalise

_NOBODY = """
    reuters, associated press, ap, afp, agence france.presse, efe, europa press, dpa, ansa, pti,
    upi, xinhua, tass, anadolu, bloomberg news, press association, pa media, notimex, app, ians,
    agenc(?:y|ies), wires?, staff, desk, newsroom, editorial, editors, correspondent, admin,
    agencias?, redacción, απε(?:.μπε)?, πρακτορεί[οα], σύνταξη, συντακτική ομάδα,
    رويترز, ا\\.? ?ف\\.? ?ب, فرانس برس, الأناضول, (?:ال)?وكال(?:ة|ات), التحرير, واس, وام,
    ڈیسک, رائٹرز, روئٹرز, اے ایف پی, اے پی پی, ایجنسی(?:اں)?, نمائندہ, سٹاف رپورٹر, اسٹاف رپورٹر
"""
_AGENCY = re.compile(rf"\b(?:{'|'.join(normalise(name) for name in _NOBODY.split(','))})\b")


def is_agency(byline: str) -> bool:
    """Whether it names an agency or a desk, alone or beside a person."""
    return _AGENCY.search(normalise(byline)) is not None
