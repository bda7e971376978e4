from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.engine.files import FileError, Problem
from verification.engine.files.dates import day_comes_first, parse_date


@pytest.mark.parametrize(
    "text",
    [
        *("2024-01-25", "2024/1/25", "20240125", "2024-01-25T23:00:00-05:00", "٢٠٢٤-٠١-٢٥"),
        *("25/01/2024", "1/25/24", "25.1.2024", "45316", "Jan 25, 2024", "25 de enero de 2024"),
        *("25 Ιανουαρίου 2024", "٢٥ يناير ٢٠٢٤", "25 جنوری 2024"),
    ],
)
def test_spellings(text):
    assert parse_date(text) == date(2024, 1, 25)


@pytest.mark.parametrize(
    "text", ["soon", "yesterday", "May 2020", "2024", "2024-13-01", "31/31/20"]
)
def test_nothing_is_guessed(text):
    with pytest.raises(FileError) as refusal:
        parse_date(text)
    assert refusal.value.problem is Problem.BAD_DATE


def test_an_ambiguous_date_is_named_unless_its_column_settles_it():
    with pytest.raises(FileError, match="01/02/2024"):
        parse_date("01/02/2024", day_comes_first(["01/02/2024", "13/01/2024", "01/13/2024"]))
    assert parse_date("01/02/2024", day_comes_first(["", "13/01/2024"])) == date(2024, 2, 1)
    assert parse_date("01/02/2024", day_comes_first(["01/13/2024"])) == date(2024, 1, 2)


@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)), st.booleans())
def test_a_date_in_a_known_order_is_read_back(day, day_first):
    assert parse_date(day.strftime("%d/%m/%Y" if day_first else "%m/%d/%Y"), day_first) == day
