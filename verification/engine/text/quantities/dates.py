"""Dates and years, however they are written."""

from collections.abc import Sequence
from typing import NamedTuple

from verification.engine.text.terms import Term, at


class Day(NamedTuple):
    """As much of a date as was given; the rest is zero."""

    year: int = 0
    month: int = 0
    day: int = 0

    def contradicts(self, other: "Day") -> bool:
        return any(a and b and a != b for a, b in zip(self, other, strict=True))

    def overlaps(self, other: "Day") -> bool:
        """Whether the two have a part in common, and agree in all such parts."""
        shared = any(a and b for a, b in zip(self, other, strict=True))
        return shared and not self.contradicts(other)

    def is_given_by(self, other: "Day") -> bool:
        """Whether the other date bears this one out: it agrees, and is at least as exact."""
        finest = max(place for place, part in enumerate(self) if part)
        return bool(other[finest]) and not self.contradicts(other)


def read_date(terms: Sequence[Term], index: int) -> tuple[tuple[Day, ...], int] | None:
    """The readings of the date that starts here (03/04/2020 has two), and the index after it."""
    return _in_digits(terms, index) or _with_month(terms, index) or _year_alone(terms, index)


def _whole(term: Term, low: int, high: int) -> int:
    """The term's value if it is plain digits within these limits, else zero."""
    value = int(term.word) if term.word.isdecimal() and len(term.word) <= 4 else 0
    return value if low <= value <= high else 0


def _in_digits(terms: Sequence[Term], index: int) -> tuple[tuple[Day, ...], int] | None:
    parts, stop = terms[index].word.split("."), index + 1
    if (mark := at(terms, index + 1).word) in ("/", "-") and at(terms, index + 3).word == mark:
        parts, stop = [at(terms, index + offset).word for offset in (0, 2, 4)], index + 5
    if len(parts) != 3 or not all(part.isdecimal() and len(part) <= 4 for part in parts):
        return None
    a, b, c = map(int, parts)
    readings = [Day(a, b, c)] if a > 31 else [Day(c, b, a), Day(c, a, b)]
    days = tuple(d for d in readings if d.year > 999 and 0 < d.month <= 12 and 0 < d.day <= 31)
    return (days, stop) if days else None


def _with_month(terms: Sequence[Term], start: int) -> tuple[tuple[Day, ...], int] | None:
    day = _whole(terms[start], 1, 31)
    index = _past_fillers(terms, start + 1) if day else start
    name = at(terms, index).tags.get("month")
    if not name:
        return None
    stop = index + 1
    # Arabic news gives both of a month's names: مارس/آذار.
    if at(terms, stop + (slash := at(terms, stop).word == "/")).tags.get("month") == name:
        stop += 1 + slash
    dotted = at(terms, stop).word == "." and len(terms[index].word) <= 4
    after = at(terms, stop + dotted + 1)
    if not day and not _is_amount(after) and (day := _whole(at(terms, stop + dotted), 1, 31)):
        stop += dotted + 1 + ("ordinal" in after.tags)
    index = _past_fillers(terms, stop + (at(terms, stop).word == ","))
    if year := _whole(at(terms, index), 1000, 2200):
        stop = index + 1
    # Alone, "may", "march" and مارس are more often verbs.
    introduced = at(terms, start - 1).tags.keys() & {"during", "date_filler"}
    if day or year or introduced or _postposition(at(terms, stop)):
        return (Day(year, int(name), day),), stop
    return None


def _year_alone(terms: Sequence[Term], index: int) -> tuple[tuple[Day, ...], int] | None:
    year = _whole(terms[index], 1000, 2200)
    before, after = at(terms, index - 1), at(terms, index + 1)
    if not year or (_is_amount(after) and after.word != "سال") or after.word == "s":
        return None
    introduced = "during" in before.tags or _postposition(after)
    if introduced or (1900 <= year < 2100 and not before.tags.keys() & {"bound", "unit"}):
        return (Day(year),), index + 1
    return None


def _past_fillers(terms: Sequence[Term], index: int) -> int:
    for _ in range(2):
        index += "date_filler" in at(terms, index).tags
    return index


def _is_amount(after: Term) -> bool:
    return "scale" in after.tags or "unit" in after.tags


def _postposition(term: Term) -> bool:
    return term.word in ("مين", "ء")
