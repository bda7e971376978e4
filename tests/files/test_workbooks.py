import io
from datetime import date

import pytest

from tests.files.office import docx, ods, xlsx
from verification.engine.files import FileError, Problem, read_rows, workbooks
from verification.engine.files.grids import read_grid
from verification.engine.files.tables import read_sheets

each_kind = pytest.mark.parametrize("make", [xlsx, ods])


def rows_of(body, **options):
    return [(row.line, row.fields) for row in read_rows(io.BytesIO(body), ["claim"], **options)]


def problem_of(body):
    with pytest.raises(FileError) as error:
        rows_of(body)
    return error.value.problem


@each_kind
def test_cells_are_read_as_a_person_would_write_them(make):
    row = ["Ωστμερ", 20114, 0.061, 1.1 + 2.2, 1e21, None, date(2024, 5, 3)]
    expected = ["Ωστμερ", "20114", "6.1%", "3.3", "1" + "0" * 21, "", "2024-05-03"]
    assert read_sheets(io.BytesIO(make(Towns=[row]))) == [("Towns", [expected])]


@each_kind
def test_every_sheet_with_a_header_is_read_from_below_its_title(make):
    body = make(
        Notes=[["Kept by the night desk"]],
        May=[["Tips in May"], [], ["Claim", "Date"], ['He said "no", twice', date(2024, 5, 3)]],
        June=[["CLAIM"], ["The wall fell;\nnobody saw it"]],
    )
    assert rows_of(body) == [
        (4, {"claim": 'He said "no", twice', "date": "2024-05-03"}),
        (2, {"claim": "The wall fell;\nnobody saw it"}),
    ]


@each_kind
def test_a_merged_cell_counts_wherever_it_stands_but_a_title_only_once(make):
    rows = [["Ferries", None, None], ["Claim", 2023, None], ["Late", 1, 2], [None, 3, 4]]
    body = make(["A1:C1", "B2:C2", "A3:A4"], Port=rows)
    table = [["Ferries"], ["Claim", "2023", "2023"], ["Late", "1", "2"], ["Late", "3", "4"]]
    assert read_sheets(io.BytesIO(body)) == [("Port", table)]
    body = make(["A1:B1", "C2:C3"], Tips=[["Claim", None, "By"], ["A", None, "Mayor"], ["B"]])
    assert [(row["claim"], row["by"]) for _, row in rows_of(body)] == [
        ("A", "Mayor"),
        ("B", "Mayor"),
    ]


@each_kind
def test_a_bare_column_needs_no_header(make):
    body = make(Tips=[["The wall fell, they say"]])
    assert rows_of(body, headless=["claim"]) == [(1, {"claim": "The wall fell, they say"})]


@each_kind
def test_a_workbook_past_a_limit_is_refused(make, monkeypatch):
    body = make(Tips=[["claim", "a"]] * 6)
    monkeypatch.setattr(workbooks, "MAX_CELLS", 10)
    assert problem_of(body) is Problem.TOO_MANY_CELLS
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_MEGABYTES", 0)
    assert problem_of(body) is Problem.TOO_LARGE


@each_kind
def test_a_damaged_or_empty_workbook_gives_its_reason(make):
    body = make(Tips=[["claim"], ["The wall fell"]])
    assert problem_of(body[:-100]) is Problem.DAMAGED
    assert problem_of(make(Tips=[])) is Problem.EMPTY


def test_a_word_document_is_not_a_table():
    assert problem_of(docx("")) is Problem.ARCHIVE


def test_the_cells_of_a_csv_file_keep_their_decimal_commas():
    file = io.BytesIO(b"Paro\nCiudad;2023\nOstmere;6,1\nVerrow;4,4\n")
    assert read_sheets(file)[0][1][2] == ["Ostmere", "6,1"]


@pytest.mark.parametrize("first", ["sep=;", "\ufeffsep=;", '"sep=;"', "SEP=;", "sep=;;;"])
def test_the_line_that_names_the_separator_is_no_row(first):
    rows = [["Town, ward", "Rate, %"], ["Ostmere, east", "6,1"]]
    file = io.BytesIO("\r\n".join([first, *map(";".join, rows)]).encode())
    assert read_sheets(file) == [("", rows)]
    grid = read_grid(file, (), max_rows=9, max_megabytes=1)
    assert grid.rows == list(enumerate(rows, 2))
