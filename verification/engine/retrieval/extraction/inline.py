"""Where markup within a line changes how its characters are read."""

import re

from selectolax.lexbor import LexborNode

_NUMBERED = r"\d{1,3}(?:\s?[,،–-]\s?\d{1,3})*"
_MARK = re.compile(rf"{_NUMBERED}\)?|\({_NUMBERED}\)|(?:\[[^]]{{1,30}}\])+|[*†‡§]+|\(\w\)")
_EXPONENT = re.compile(r"[-−]?\d{1,2}")
# What an exponent follows: ten, or a unit of length.
_BASE = re.compile(r"(?:(?<![\d.,])10|(?<![^\W\d])(?:[kcm]?m|ft|mi|yd|كم|م|χλμ|μ))$")
_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
_FOOTNOTE_NAME = re.compile("foot-?note|noteref|super", re.I)
_CLOCK = re.compile(r"\d\d?:\d\d")


def raised(mark: str, before: str) -> str | None:
    """How small raised characters are read: as an exponent, as nothing if they point to a
    footnote, or None if they are letters of the word, as in "4th"."""
    if _EXPONENT.fullmatch(mark) and (base := _BASE.search(before[-10:])):
        return mark.translate(_RAISED) if base[0] == "10" or mark[-1] in "23" else ""
    return "" if _MARK.fullmatch(mark) else None


def raised_element(node: LexborNode, before: str) -> str | None:
    """As `raised`, for a `sup` element or another that plays its part."""
    if node.tag == "sup":
        mark = node.text(strip=True)
        if node.css_first("a") and len(mark) < 4:
            return ""
        if mark.isdecimal() and node.next and node.next.text().startswith(("/", "⁄")):
            return f" {mark}"  # the top of a fraction
        return raised(mark, before)
    if not before or before[-1].isspace():
        return None
    get = node.attributes.get
    names = f"{get('class')} {get('role')} {get('style')}"
    points_down = (get("href") or "").startswith("#")
    if points_down or _FOOTNOTE_NAME.search(names):
        return raised(node.text(strip=True), "" if points_down else before)
    return None


def stand_apart(left: LexborNode, right: LexborNode, in_heading: bool) -> bool:
    """Whether two elements that touch in the source are set apart by a stylesheet.

    Editors also cut one word or figure into several elements, so touching alone shows nothing.
    """
    before, after = left.text()[-5:], right.text()[:5]
    if not (before[-1:].isalnum() and after[:1].isalnum()):
        return False
    if (before[-1].islower() and after[0].isupper()) or _CLOCK.match(after):
        return True
    differ = left.attributes.get("class") != right.attributes.get("class")
    return bool(_CLOCK.search(before)) or (in_heading and differ and len(before) > 1)
