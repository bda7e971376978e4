import csv
import gzip
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.engine.files import FileError, Problem, Row, read_rows, streams

COLUMNS = ("claim", "claim_date")
CLEAN = 'claim,claim_date\n"El niño nació en Málaga, según él",2024-01-25\nSecond,\n'
FIELDS = [
    {"claim": "El niño nació en Málaga, según él", "claim_date": "2024-01-25"},
    {"claim": "Second", "claim_date": ""},
]


def read(content, **options):
    body = content.encode() if isinstance(content, str) else content
    return list(read_rows(io.BytesIO(body), COLUMNS, **options))


def zipped(*bodies):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for number, body in enumerate(bodies):
            archive.writestr(f"{number}.csv", body)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        gzip.compress(CLEAN.encode()),
        zipped(CLEAN),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n\r\n,\r\n"),
        "Claims of the week, by desk\n\n" + CLEAN.replace("claim,claim_date", "CLAIM, ClaimDate"),
        "sep=;\nClaim;Claim date\nEl niño nació en Málaga, según él;2024-01-25\nSecond",
        CLEAN.replace("Second", "claim,claim_date\nSecond"),
        "\n\n".join(map(json.dumps, FIELDS)).replace('"claim"', '"Claim"'),
        json.dumps(FIELDS, indent=2),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    assert [row.fields for row in read(content)] == FIELDS


@pytest.mark.parametrize(
    ("claim", "encoding"),
    [
        ("ارتفعت أسعار الخبز في المدينة هذا العام", "cp1256"),
        ("Η τιμή του ψωμιού αυξήθηκε φέτος στην πόλη", "cp1253"),
    ],
)
def test_windows_encodings_of_the_desks_languages(claim, encoding):
    assert read(f"claim\n{claim}\n".encode(encoding))[0].text("claim") == claim


def test_one_column_keeps_its_commas_and_quotes():
    claims = ["Prices rose, he said", '"Taxes doubled," she said']
    assert [row.text("claim") for row in read("\n".join(claims), headless=["claim"])] == claims


def test_a_headless_list_with_decimal_commas():
    rows = read("a.org;0,5\nb.org;0,25\n", headless=["site", "quality"])
    assert [row.text("quality") for row in rows] == ["0,5", "0,25"]


def test_lines_are_counted_through_titles_and_line_breaks_in_cells():
    assert [row.line for row in read('Title\n\nclaim,x\n"two\nlines",1\n\nlast,2')] == [4, 7]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("claim,x\nPrices rose, he said,1\nfine,2", Problem.EXTRA_CELLS),
        ('claim,x\n"open,1\n"next" one,2\nfine,2', Problem.OPEN_QUOTE),
        ('\n{"claim": \n{"claim": "fine"}', Problem.BAD_JSON),
        ('\n7\n{"claim": "fine"}', Problem.NOT_AN_OBJECT),
        ('\n{"a":' + "[" * 100_000 + '\n{"claim": "fine"}', Problem.TOO_DEEP),
        ('\n{"a":' + "[" * 60 + "]" * 60 + '}\n{"claim": "fine"}', Problem.TOO_DEEP),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_bad_row_costs_only_itself(content, problem):
    bad, good = read(content)
    assert (bad.problem, bad.line, good.text("claim")) == (problem, 2, "fine")


@pytest.mark.parametrize("opening", ["claim\n" + "plain\n" * 9, "claim\n" + "αβγ\n" * 9])
@pytest.mark.parametrize("head", [40, 41])
def test_utf_8_is_read_wherever_the_opening_ends(monkeypatch, opening, head):
    monkeypatch.setattr(streams, "HEAD_BYTES", head)
    assert read(opening + "niño")[-1].text("claim") == "niño"


def test_another_encoding_far_into_a_file_is_named(monkeypatch):
    monkeypatch.setattr(streams, "HEAD_BYTES", 40)
    rows = read("claim\nπρώτο δεύτερο τρίτο τέταρτο\n".encode() + "niño\n".encode("cp1252"))
    assert rows[0].text("claim") == "πρώτο δεύτερο τρίτο τέταρτο"
    assert rows[1].problem is Problem.BAD_BYTES


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("", Problem.EMPTY),
        ("claim,x\n", Problem.EMPTY),
        ("a,b\n1,2", Problem.NO_HEADER),
        ("claim,Claim\n1,2", Problem.REPEATED_COLUMN),
        (zipped("workbook", "sheet"), Problem.ARCHIVE),
        (b"%PDF-1.7 claim", Problem.NOT_TEXT),
        (gzip.compress(CLEAN.encode())[:-12], Problem.DAMAGED),
        (gzip.compress(b"claim\n" + b"x\n" * 600_000), Problem.TOO_LARGE),
        ('[{"a":' + "[" * 100_000, Problem.TOO_DEEP),
        ('[{"claim": "cut', Problem.BAD_JSON),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_an_unusable_file_is_refused_with_the_cause(content, problem):
    with pytest.raises(FileError) as refusal:
        read(content, max_megabytes=1)
    assert refusal.value.problem is problem
    assert "%(" not in str(refusal.value)


def test_a_wrapped_list_is_read_before_the_file_ends():
    feed = b'{"name": "feed", "items": [{"claim": "first"}, ' + b" " * 200_000 + b"broken"
    assert next(read_rows(io.BytesIO(feed), COLUMNS, lists=["items"])).text("claim") == "first"


def test_text_can_always_be_stored():
    assert read(r'{"claim": "a\u0000b\ud83d"}')[0].text("claim") == "ab"


CELLS = st.text('ab ,;"\t\n|ñλع', min_size=1).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1), st.sampled_from(",;\t|"))
def test_what_a_spreadsheet_writes_is_read_back(rows, separator):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows([COLUMNS, *rows])
    assert [tuple(row.fields.values()) for row in read(file.getvalue())] == rows


@given(st.sampled_from([b"", b"claim,x\n", b'{"claim": 1}\n', b"[{", b"\x1f\x8b"]), st.binary())
def test_any_bytes_give_rows_or_a_message(start, rest):
    try:
        outcome = read(start + rest)
    except FileError as error:
        outcome = [error]
    assert all(isinstance(row, Row) or row.words() for row in outcome)
