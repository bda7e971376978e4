"""The amounts and dates in a text, with their values."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from verification.engine.text.names.sounds import script
from verification.engine.text.quantities.dates import Day, read_date
from verification.engine.text.quantities.numbers import Number, read_number
from verification.engine.text.terms import Lexicon, Term, at, lexicon, read_terms

DATE = "date"
COUNT = "count"
CURRENCIES = frozenset(
    "dollar euro pound rupee riyal dirham dinar lira peso yen yuan naira shilling rand".split()  # noqa: SIM905
)
_REACH = 12  # terms
_MONEY_SCALES = {"m": 1e6, "b": 1e9}  # $5m; elsewhere, m is metres


@dataclass(frozen=True)
class Figure:
    """An amount or a date, written in `terms[first:stop]` with its bound and its unit."""

    first: int
    stop: int
    dimension: str  # DATE, COUNT, a currency, "percent", "length"...
    values: tuple[float, ...] = ()  # each reading, in the dimension's base unit
    step: float = 1
    size: float = 1  # of the unit as written
    bound: str = ""  # about, almost, over, at_least, under or at_most
    up_to: float | None = None  # the top of a range
    days: tuple[Day, ...] = ()
    exact: bool = False  # its last zeros are not rounding, as in a table

    def without_unit(self) -> "Figure":
        """The bare number, as it was written."""
        return replace(self.scaled(1 / self.size), dimension=COUNT, size=1)

    def scaled(self, factor: float) -> "Figure":
        values, top = tuple(value * factor for value in self.values), self.up_to
        return replace(self, values=values, step=self.step * factor, up_to=top and top * factor)


def find_figures(text: str, language: str) -> list[Figure]:
    return figures_in(read_terms(text, language), language)


def figures_in(terms: Sequence[Term], language: str) -> list[Figure]:
    known = lexicon(language)
    figures: list[Figure] = []
    index = 0
    while index < len(terms):
        term, figure = terms[index], None
        if term.word[:1].isdecimal() or term.tags.keys() & {"number", "month", "share", "fraction"}:
            figure = _date(terms, index, known) or _amount(terms, index, known)
        if figure and figures and _shares_unit(terms, figures[-1], figure):
            figures[-1] = _with_unit_of(figures[-1], figure)
        if figure:
            # In "5 $ 6 $" and "in 2019 5 %", a term belongs to the first figure that claims it.
            figures.append(
                replace(figure, first=max(figure.first, figures[-1].stop if figures else 0))
            )
        index = figure.stop if figure else index + 1
    return figures


def _shares_unit(terms: Sequence[Term], start: Figure, end: Figure) -> bool:
    """In "from 2 to 3 million euros", the unit is written once for both."""
    opener, link = at(terms, start.first - 1).tags, at(terms, start.stop).tags
    changes = (opener.get("role") == "from" or "of" in opener) and link.get("role") == "to"
    bare = start.dimension == COUNT and start.stop == start.first + 1
    return changes and bare and end.first == start.stop + 1 and end.dimension != DATE


def _with_unit_of(start: Figure, end: Figure) -> Figure:
    sized = replace(start.scaled(end.size), dimension=end.dimension, size=end.size)
    choices = (sized.scaled(10.0**power) for power in (0, 3, 6, 9))
    scaled = end.step >= 10 * end.size  # by a word, since digits alone have a step of one or less
    return (
        min(choices, key=lambda one: _ratio_apart(one.values[0], end.values[0]))
        if scaled
        else sized
    )


def _ratio_apart(a: float, b: float) -> float:
    return abs(math.log((abs(a) + 1) / (abs(b) + 1)))


def _date(terms: Sequence[Term], index: int, known: Lexicon) -> Figure | None:
    found = read_date(terms, index)
    if found is None or _currency_before(terms, index) or _ends_a_name(terms, index):
        return None
    days, stop = found
    counts = known.thing(at(terms, stop).word)
    if stop == index + 1 and counts and "during" not in at(terms, index - 1).tags:
        return None  # 2000 people
    return Figure(index, stop, DATE, days=days)


def _amount(terms: Sequence[Term], index: int, known: Lexicon) -> Figure | None:
    number = None if _is_label(terms, index) else read_number(terms, index, known)
    if whole := _whole_amount(terms, index, number):
        return whole
    if number is None:
        return None
    if ratio := _ratio(terms, index, number, known):
        return _bounded(terms, ratio)
    number, top = _range(terms, index, number, known)
    first, stop, unit, size = _unit(terms, index, number.stop, known)
    if "weak" in terms[index].tags and stop == index + 1:
        return None
    if terms[index].word == "a" and number.stop == index + 1 and unit == "time":
        return None  # "a decade" is seldom meant as a measurement
    if _is_negative(terms, first):
        first, size = first - 1, -size
    values = tuple(value * size for value in number.values)
    up_to = None if top is None or size < 0 else top * size
    figure = Figure(first, stop, unit, values, number.step * abs(size), abs(size), up_to=up_to)
    return _bounded(terms, figure)


def _whole_amount(terms: Sequence[Term], index: int, number: Number | None) -> Figure | None:
    """An amount that one term gives with its unit: two thirds, twice, a fortnight."""
    term = terms[index]
    if "share" not in term.tags or "ال" in term.tags.get("clitic", ""):
        return None
    if number and (number.stop > index + 1 or "unit" in at(terms, index + 1).tags):
        return None  # half a million, half an hour
    value, *unit = term.tags["share"].split()
    dimension, size = unit or ("percent", "1")
    amount = (float(value) * float(size),)
    figure = _bounded(terms, Figure(index, index + 1, dimension, amount, float(size), float(size)))
    # "A third man" and "the second half" are no shares, while "nearly a third" is one.
    announced = figure.bound or at(terms, index - 1).tags.get("role") == "by"
    if "weak" in term.tags and not announced:
        return None
    return replace(figure, bound=figure.bound or ("" if unit else "about"))


def _ends_a_name(terms: Sequence[Term], index: int) -> bool:
    """Whether digits are joined to what comes before: COVID-19, G20, the 30 of 10:30."""
    before = at(terms, index - 1)
    if before.end != terms[index].start or not terms[index].word[0].isdecimal():
        return False
    host = at(terms, index - 2) if before.word in ("-", ":", "/") else before
    touches = host is before or host.end == before.start
    # Arabic and Urdu join short words to digits as a matter of course.
    return touches and host.word.isalnum() and script(host.word) != "arabic" and not host.tags


def _is_label(terms: Sequence[Term], index: int) -> bool:
    """Whether a number names or ranks something: G20, 5G, 3rd, 10:30."""
    term, after = terms[index], at(terms, index + 1)
    if not term.word[0].isdecimal():
        return "ال" in term.tags.get("clitic", "")  # الاثنين is Monday
    if _ends_a_name(terms, index):
        return True
    if after.start != term.end:
        return False
    if after.word in (":", "/"):
        return at(terms, index + 2).word.isdecimal()
    measures = after.tags.keys() & {"unit", "scale"} or after.word in _MONEY_SCALES
    return after.word.isalpha() and script(after.word) != "arabic" and not measures


def _is_negative(terms: Sequence[Term], first: int) -> bool:
    sign = at(terms, first - 1)
    hyphen = sign.word == "-" and sign.end == terms[first].start
    return "minus" in sign.tags or (hyphen and at(terms, first - 2).end != sign.start)


def _ratio(terms: Sequence[Term], index: int, number: Number, known: Lexicon) -> Figure | None:
    """One in five, as a percentage."""
    if "out_of" not in at(terms, number.stop).tags or number.stop + 1 >= len(terms):
        return None
    whole = read_number(terms, number.stop + 1, known)
    if not whole or not 0 < number.values[0] < whole.values[0] <= 100:
        return None
    if "unit" in at(terms, whole.stop).tags:  # 3 in 10 years
        return None
    share = 100 * number.values[0] / whole.values[0]
    return Figure(index, whole.stop, "percent", (share,), bound="about")


def _range(
    terms: Sequence[Term], index: int, low: Number, known: Lexicon
) -> tuple[Number, float | None]:
    """For "3 to 5 million": the lower number, which now ends where the range does, and the top."""
    opener = at(terms, index - 1 - _currency_before(terms, index)).tags
    link = low.stop + (at(terms, low.stop).word == "%")
    tags = at(terms, link).tags
    linked = "range" in tags or ("between" in opener and tags.keys() & {"plus", "pause"})
    start = link + 1 + _currency_before(terms, link + 2)
    # "From 3 to 5" is a change, and each of its ends is a figure.
    turns = "of" in opener and any(
        "direction" in term.tags for term in terms[max(index - 4, 0) : index]
    )
    if not linked or opener.get("role") == "from" or turns or start >= len(terms):
        return low, None
    high = read_number(terms, start, known)
    if high is None or ("weak" in terms[start].tags and high.stop == start + 1):
        return low, None
    if link > low.stop and at(terms, high.stop).word != "%":  # "rose 12% to 3 million"
        return low, None
    scale = high.scale if low.scale == 1 and low.values[0] * high.scale < high.values[0] else 1
    if low.values[0] * scale >= high.values[0]:
        return low, None
    return Number((low.values[0] * scale,), low.step * scale, high.stop), high.values[0]


def _currency_before(terms: Sequence[Term], index: int) -> bool:
    sign = at(terms, index - 1)
    is_money = sign.tags.get("unit", "").partition(" ")[0] in CURRENCIES
    return is_money and len(sign.word) <= 4 and sign.word not in ("euro", "ευρω", "يورو", "ريال")


def _unit(
    terms: Sequence[Term], first: int, stop: int, known: Lexicon
) -> tuple[int, int, str, float]:
    """The span widened to take in the unit, then the unit's dimension and size."""
    after = at(terms, stop)
    start = first - (at(terms, first - 1).word == "." and at(terms, first - 2).word == "rs")
    if _currency_before(terms, start):
        scale = _MONEY_SCALES.get(after.word, 1)
        return start - 1, stop + (scale > 1), terms[start - 1].tags["unit"].split()[0], scale
    if after.word == "m" and known.thing(at(terms, stop + 1).word) not in ("", "length", "height"):
        return first, stop + 1, COUNT, 1e6  # 2.5m residents
    linked = "of" in after.tags or after.word == "-"  # millones de euros, a 5-metre wall
    if unit := at(terms, stop + linked).tags.get("unit"):
        dimension, size = unit.split()
        following = at(terms, stop + 1).tags.get("unit", "")
        if after.word == "m" and following:  # 5m tonnes
            return first, stop + 2, following.split()[0], 1e6 * float(following.split()[1])
        sign, digits = terms[stop + linked], at(terms, stop + linked + 1)
        prefixes = sign.end == digits.start and digits.word[:1].isdecimal()  # the $ of "a $5 fee"
        if "clitic" not in sign.tags and not prefixes:
            return first, stop + linked + 1, dimension, float(size)
    if at(terms, first - 1).word == "%" and terms[first - 1].end == terms[first].start:
        return first - 1, stop, "percent", 1  # as right-to-left text is often typed
    return first, stop, COUNT, 1


def _bounded(terms: Sequence[Term], figure: Figure) -> Figure:
    before = figure.first - 1
    if "article" in at(terms, before).tags:
        before -= 1
    if bound := at(terms, before).tags.get("bound"):
        return replace(figure, first=before, bound=bound)
    if bound := at(terms, figure.stop).tags.get("bound_after"):
        return replace(figure, stop=figure.stop + 1, bound=bound)
    # The noun may come between: 20 شخصا على الأقل.
    if at(terms, figure.stop).word.isalpha() and figure.dimension == COUNT:
        bound = at(terms, figure.stop + 1).tags.get("bound_after")
    return replace(figure, bound=bound or _reaching(terms, figure.first) or figure.bound)


def _reaching(terms: Sequence[Term], first: int) -> str:
    """The bound of a verb that comes before its subject: تجاوز عدد الزوار مليونا."""
    for term in reversed(terms[max(first - _REACH, 0) : first]):
        if "reaching" in term.tags:
            return term.tags["bound"]
        is_amount = term.word[:1].isdecimal() and len(term.word) != 4
        if is_amount or term.word == "." or term.tags.keys() & {"pause", "number"}:
            break
    return ""
