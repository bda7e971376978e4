"""Dates as people and spreadsheets spell them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache

from verification.engine.files.file_problems import FileError, Problem
from verification.engine.languages import LANGUAGES

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.] ?(\d\d?)[-/.] ?(\d\d?)|(\d\d)(\d\d))(?:[T\s,Z].*)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?:[T\s,].*)?")
_SPREADSHEET_DAY = re.compile(r"([3-5]\d{4})(?:[.,]\d+)?")  # from 1982 to 2064
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u061c"))


def parse_date(text: str, day_first: bool | None = None) -> date | None:
    """The date, or None for an empty cell. Raises FileError if it is no date, or ambiguous.

    `day_first` settles dates such as 01/02/2024; `day_comes_first` reads it off their column.
    """
    if not (text := text.translate(_DIRECTION_MARKS).strip()):
        return None
    try:
        if match := _YEAR_FIRST.fullmatch(text):
            return date(*(int(part) for part in match.groups() if part))
        if match := _YEAR_LAST.fullmatch(text):
            return _year_last(match, day_first)
    except FileError:
        raise
    except ValueError as error:
        raise FileError(Problem.BAD_DATE, text) from error
    if match := _SPREADSHEET_DAY.fullmatch(text):
        return date(1899, 12, 30) + timedelta(days=int(match[1]))
    if len(text) < 80 and (found := _with_month_name(text)):
        return found
    raise FileError(Problem.BAD_DATE, text)


def day_comes_first(column: Iterable[str]) -> bool | None:
    """The order that a column's dates show (25/01/2024 does), unless they show both or neither."""
    orders = set()
    for text in column:
        if match := _YEAR_LAST.fullmatch(text.translate(_DIRECTION_MARKS).strip()):
            first, second = int(match[1]), int(match[3])
            if max(first, second) > 12:
                orders.add(first > second)
    return orders.pop() if len(orders) == 1 else None


def _year_last(match: re.Match[str], day_first: bool | None) -> date:
    first, second, year = int(match[1]), int(match[3]), int(match[4])
    if year < 100:
        year += 2000 if year < 69 else 1900
    if max(first, second) > 12 or first == second:
        day_first = first > second
    elif day_first is None and match[2] == ".":  # nobody writes month.day.year
        day_first = True
    elif day_first is None:
        raise FileError(Problem.AMBIGUOUS_DATE, match[0])
    return date(year, second, first) if day_first else date(year, first, second)


@lru_cache(maxsize=20_000)
def _with_month_name(text: str) -> date | None:
    import dateparser  # slow to load, and most files never need it

    if not any(map(str.isalpha, text)):
        return None
    found = dateparser.parse(
        text,
        languages=list(LANGUAGES),
        settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]},
    )
    return found.date() if found else None
