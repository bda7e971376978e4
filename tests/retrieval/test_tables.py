import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.retrieval.invented import HEADLINE, STORY, article, page, paragraphs, read
from verification.engine.retrieval.extraction.tables import Cell, table_lines


def lines_of(table):
    return read(article(f"<table>{table}</table>")).text.split("\n")[len(STORY) :]


@pytest.mark.parametrize(
    ("table", "lines"),
    [
        (
            "<caption>Jobless (%)</caption><tr><td><th>2022<th>2023"
            "<tr><th>Verrow<td><td>4.4<tr><th>Ostmere<td>7.3",
            ["Jobless (%)", "| 2022 | 2023", "Verrow | | 4.4", "Ostmere | 7.3 |"],
        ),
        (
            "<tr><th rowspan=2>Town<th colspan=2>Homes<tr><th>2011<th>2021"
            "<tr><td rowspan=2>Verrow<td colspan=2>9<tr><td>1<td>2",
            ["Town | Homes 2011 | Homes 2021", "Verrow | 9 | 9", "Verrow | 1 | 2"],
        ),
        (
            "<tr><th colspan=2>Seats<tr><th>Ward<th>Won<tr><td>Quay<td>7"
            "<tr><td colspan=2>Inland<tr><td>Downs<td>4",
            ["Seats", "Ward | Won", "Quay | 7", "Inland", "Ward | Won", "Downs | 4"],
        ),
        (
            "<thead><tr><td>Ward<td>Won<tfoot><tr><td>All<td>7<tbody><tr><td>A|B<td>7"
            "<tr hidden><td>Nowhere<td>99",
            ["Ward | Won", "A/B | 7", "All | 7"],
        ),
        (
            '<tr><th>Opened<td><span hidden>1971</span><span class="date">4 May</span>'
            "<tr><th>Homes<td>212<br>300<sup>[2]</sup>",
            ["Opened | 4 May", "Homes | 212; 300"],
        ),
    ],
    ids=["empty cells", "spans", "sections", "order", "infobox"],
)
def test_a_table_is_one_line_a_row(table, lines):
    assert lines_of(table) == lines


def test_a_table_that_lays_out_the_page_is_not_data():
    menu = '<td><a href="/a">Sport</a><br><a href="/b">Weather</a></td>'
    html = page(f"<table><tr>{menu}<td><h1>{HEADLINE}</h1>{paragraphs(STORY)}</td></tr></table>")
    assert read(html).text == "\n".join(STORY)


def test_huge_spans_stay_small():
    lines = lines_of("<tr><th>a<th>b" + "<tr><td>1<td colspan=99999 rowspan=99999>2" * 3)
    assert {line.count("|") for line in lines} == {99}


CELLS = st.builds(
    Cell, st.sampled_from(["", "1", "a | b"]), st.booleans(), st.integers(1, 3), st.integers(1, 3)
)


@given(st.lists(st.lists(CELLS, max_size=4), max_size=5))
def test_every_row_has_the_same_number_of_cells(rows):
    lines = [line for line in table_lines(rows) if line not in ("1", "a | b")]
    assert len({line.count("|") for line in lines}) <= 1


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("312<sup>4,5</sup> homes", "312 homes"),
        ('312<a href="#note-4">4</a> homes', "312 homes"),
        ('312<span style="vertical-align: super">4</span> homes', "312 homes"),
        ("in 2021.<sup>4</sup> Homes", "in 2021. Homes"),
        ('10<sup><a href="#n">4</a></sup> homes', "10 homes"),
        ("3 × 10<sup>6</sup> homes", "3 × 10⁶ homes"),
        ("40 km<sup>2</sup>", "40 km²"),
        ("the 4<sup>th</sup> pier", "the 4th pier"),
        ("2<sup>1</sup>/<sub>2</sub> piers", "2 1/2 piers"),
        ("<span>3</span><span>12</span> homes", "312 homes"),
    ],
)
def test_a_raised_mark_never_joins_its_figure(written, text):
    assert read(article(f"<p>It took {written} in all.</p>")).text.endswith(f"took {text} in all.")
