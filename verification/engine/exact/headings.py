"""What one heading, caption or cell of a table says."""

import re
from typing import NamedTuple

from verification.engine.exact.wording import Wording, terms_of
from verification.engine.text.quantities.dates import Day
from verification.engine.text.quantities.figures import Figure

_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_YEAR_MONTH = re.compile(r"(\d{4})[-/M](0[1-9]|1[0-2])")


class Label(NamedTuple):
    words: frozenset[str] = frozenset()
    day: Day = Day()
    figure: Figure | None = None  # the amount or date that it opens with
    scale: float = 1  # "in thousands"
    unit: str = ""  # a dimension and its size
    is_total: bool = False


def read_label(text: str, language: str) -> Label:
    """Brackets may give the date, the scale or the unit, and add nothing to the subject."""
    if month := _YEAR_MONTH.fullmatch(text):
        return Label(day=Day(int(month[1]), int(month[2])))
    whole = Wording(text, language)
    bare = Wording(_NOTE.sub(" ", text), language) if _NOTE.search(text) else whole
    months = [Day(month=int(whole.terms[index].tags["month"])) for index in whole.tagged("month")]
    days = set(whole.days() or months)
    signs = bare.tagged("unit") + bare.tagged("month")
    words = bare.subject(index for index in bare.all if index not in signs)
    amounts = [figure for figure in bare.figures if not figure.days]
    opening = [figure for figure in bare.figures if not bare.subject(range(figure.first))]
    spent = {index for figure in whole.figures for index in terms_of(figure)}
    free = [whole.terms[index].tags for index in whole.all if index not in spent]
    scales = [float(tags["scale"]) for tags in free if "scale" in tags]
    units = [tags["unit"] for tags in free if not tags.get("unit", "time").startswith("time")]
    return Label(
        words | set(map(as_word, amounts)),  # "Ward 7" is not "Ward 9"
        days.pop() if len(days) == 1 else Day(),
        opening[0] if opening and len(amounts) < 2 and len(words) < 2 else None,
        max(scales, default=1000 if whole.find("thousands") else 1),
        next(iter(units), "percent 1" if whole.find("rate") else ""),
        bool(whole.find("total")),
    )


def as_word(amount: Figure) -> str:
    return f"{amount.values[0]:g}"
