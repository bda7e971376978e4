"""The value of a number, in digits, words or both: 2,500,000, 2.5 million, ڈھائی لاکھ."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from verification.engine.text.terms import Lexicon, Term, at

_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([., ])\d{2,3})?(?:\1\d{2,3})*")
_EXPONENT = re.compile("[⁰¹²³⁴-⁹]{1,2}")
_TIMES = ("×", "x", "·")
_MOST_DIGITS = 24
_TYPED_EXPONENT = re.compile(r"\d\d?")
_MOST_TERMS = 16


class Number(NamedTuple):
    values: tuple[float, ...]  # two if 1,250 may be either a thousand-odd or one and a quarter
    step: float  # the place of its last written digit: 100,000 for 2.5 million
    stop: int  # the index of the first term after it
    scale: float = 1  # that of its last word


def read_number(terms: Sequence[Term], index: int, known: Lexicon) -> Number | None:
    """The longest number that starts at this term."""
    if power := _power_of_ten(terms, index):
        return power
    numbers = [_compose(terms, index, first, known) for first in _digits(terms[index].word, known)]
    numbers = numbers or [_compose(terms, index, None, known)]
    if numbers[0] is None:
        return None
    read = numbers[0]._replace(values=tuple(number.values[0] for number in numbers if number))
    if at(terms, read.stop).word in _TIMES and (power := _power_of_ten(terms, read.stop + 1)):
        values = tuple(value * power.step for value in read.values)
        return Number(values, read.step * power.step, power.stop)
    return read


def _power_of_ten(terms: Sequence[Term], index: int) -> Number | None:
    """10⁶, 10⁻⁴ or 10^6."""
    if at(terms, index).word != "10":
        return None
    is_typed = at(terms, index + 1).word == "^"
    is_negative = at(terms, index + 1 + is_typed).word == "-"
    place = index + 1 + is_typed + is_negative
    if not (_TYPED_EXPONENT if is_typed else _EXPONENT).fullmatch(raised := at(terms, place).word):
        return None
    value = 10.0 ** (int(unicodedata.normalize("NFKC", raised)) * (-1 if is_negative else 1))
    return Number((value,), value, place + 1)


def _digits(word: str, known: Lexicon) -> list[tuple[float, float]]:
    """Each value that a run of digits may have, with its step; the likelier comes first."""
    if not word[:1].isdecimal() or len(word) > _MOST_DIGITS:
        return []
    if word.isdecimal():
        return [(float(word), 1)]
    readings = []
    plain = re.sub(r"\D", "", word)
    whole, mark, decimals = re.split(r"(\D)(?=\d*$)", word)
    if len(decimals) == 3 and _GROUPED.fullmatch(word):
        readings.append((float(plain), 1.0))
    if mark in ".," and mark not in whole and (whole.isdecimal() or _GROUPED.fullmatch(whole)):
        step = 10.0 ** -len(decimals)
        readings.append((float(plain) / 10 ** len(decimals), step))
    if len(readings) < 2 or not known.decimal_mark:
        return readings
    if mark != known.decimal_mark:
        return readings[:1]
    # Nobody writes 85.000 for eighty-five, whatever their language's custom.
    return readings if known.either_mark or decimals.endswith("00") else readings[1:]


def _compose(
    terms: Sequence[Term], start: int, first: tuple[float, float] | None, known: Lexicon
) -> Number | None:
    parts: list[float] = []  # these add up: 2,000,000 and 300,000 and 40
    step, scale, index = 1.0, 1.0, start
    fraction = float(terms[start].tags.get("fraction", 0))
    if fraction:
        index += 1
        if "scale" in at(terms, index).tags:  # سوا لاکھ
            parts, step = [1 + fraction], 0.01
    while index < min(len(terms), start + _MOST_TERMS):
        term = terms[index]
        if parts and term.word == "-" and "scale" in at(terms, index + 1).tags:
            pass  # a $100-million repair
        elif parts and "and_a_half" in term.tags:
            parts[-1] += scale / 2
            step = scale / 10
        elif parts and "scale" in term.tags and "clitic" not in term.tags:
            scale = float(term.tags["scale"])
            smaller = [part for part in parts if part < scale] or parts
            parts = [*parts[: -len(smaller)], sum(smaller) * scale]
            step *= scale
        else:
            joined = bool(parts) and "plus" in term.tags
            value = first if index == start and first else _value(at(terms, index + joined), known)
            if value is None or (parts and not _adds(parts[-1], value[0], scale, known)):
                break
            if parts and not _belongs(terms, index + joined, joined, scale):
                break
            parts.append(value[0] + (0 if parts else fraction))
            step, scale = 0.01 if fraction else value[1], 1.0
            if value[0] >= 1000 and "number" in at(terms, index + joined).tags:  # mil, مليونين
                step = scale = 10.0 ** int(math.log10(value[0]))
            index += joined
        index += 1
    return Number((sum(parts),), step, index, scale) if parts else None


def _value(term: Term, known: Lexicon) -> tuple[float, float] | None:
    if "number" not in term.tags:
        return next(iter(_digits(term.word, known)), None)
    value = float(term.tags["number"])
    return value, 1 if value.is_integer() else 0.1


def _adds(last: float, value: float, scale: float, known: Lexicon) -> bool:
    """Whether one part can follow another: twenty and five can, and five and six cannot."""
    if known.units_first and 0 < last < 10 and value in range(10, 100, 10):
        return True
    place = next((place for place in (1e6, 1000, 100, 10) if last % place == 0), 0)
    return 0 < value < min(last, max(place, scale))


def _belongs(terms: Sequence[Term], index: int, joined: bool, scale: float) -> bool:
    """Digits go on only after a scale (1 crore 20 lakh), and an article is not "and one"."""
    term = terms[index]
    if term.word[:1].isdecimal():
        scaled = "scale" in at(terms, index + 1).tags
        return scale > 1 and (scaled or (len(term.word) <= 3 and scale <= 1000))
    if terms[index - 1 - joined].word[:1].isdecimal():
        return False
    return "weak" not in term.tags or (term.word != "a" and scale <= 100)
