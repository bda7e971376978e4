import pytest

from tests.retrieval.invented import STORY, TODAY
from verification.engine.retrieval.extraction import Unreadable, extract
from verification.engine.retrieval.results import PageStatus

ARABIC = "أعلنت الوزارة في عام 2019 أن نسبة السكان 12.5 بالمئة"
URDU = "وزارت نے کہا ہے کہ 250 بچوں کو ٹیکے لگائے گئے"


def pdf(*lines):
    """One page whose glyphs are drawn from left to right, in the order given."""
    codes = {letter: 33 + n for n, letter in enumerate(sorted(set("".join(lines)) - {" "}))}
    codes[" "] = 32
    pairs = "".join(f"<{code:02x}> <{ord(letter):04x}>\n" for letter, code in codes.items())
    drawn = "".join(f"<{bytes(codes[letter] for letter in line).hex()}> ' " for line in lines)
    streams = [
        f"BT /F 9 Tf 14 TL 40 700 Td {drawn}ET",
        f"begincmap {len(codes)} beginbfchar\n{pairs}endbfchar endcmap",
    ]
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 5 0 R"
        "/Resources<</Font<</F 4 0 R>>>>>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/ToUnicode 6 0 R>>",
        *(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream" for stream in streams),
    ]
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def text_of(body):
    return extract(body, "application/octet-stream", None, TODAY).text


def as_printed(sentence):
    return " ".join(w if w[0].isascii() else w[::-1] for w in reversed(sentence.split()))


def test_lines_that_the_margin_broke_are_joined():
    first, second = STORY[0].split(" repairs, ")
    body = pdf("Annual report", f"{first} repairs,", second)
    assert text_of(body) == f"Annual report\n{STORY[0]}"


@pytest.mark.parametrize("sentence", [ARABIC, URDU, "أعلنت شركة Marlow Steel عن زيادة الأرباح"])
@pytest.mark.parametrize("order", [as_printed, str], ids=["from the right", "from the left"])
def test_right_to_left_text_comes_out_in_reading_order(sentence, order):
    drawn = order(sentence).replace("Steel Marlow", "Marlow Steel")
    assert text_of(pdf(drawn)) == sentence


def test_positional_letter_forms_become_plain_letters():
    assert text_of(pdf("\ufe94\ufea4\ufebc\ufedf\ufe8d")) == "الصحة"


@pytest.mark.parametrize(
    ("body", "status"),
    [(pdf(), PageStatus.NO_TEXT), (b"%PDF-1.7\nrubbish", PageStatus.UNREADABLE)],
    ids=["a scan", "damaged"],
)
def test_a_pdf_without_text_gives_its_reason(body, status):
    with pytest.raises(Unreadable) as error:
        text_of(body)
    assert error.value.status is status


def drawn(*pieces):
    """One page from (x, y, size, text)."""
    stream = "".join(f"BT /F {s} Tf {x} {y} Td ({text}) Tj ET\n" for x, y, s, text in pieces)
    blank = pdf().replace(b"/ToUnicode 6 0 R", b"")
    return blank.replace(b"BT /F 9 Tf 14 TL 40 700 Td ET", stream.encode())


@pytest.mark.parametrize(("first", "mark", "read"), [("312", "4", "312"), ("9km", "2", "9km²")])
def test_a_raised_mark_never_joins_its_figure(first, mark, read):
    body = drawn((40, 700, 10, f"Of {first}"), (76, 704, 7, mark), (86, 700, 10, "in all."))
    assert text_of(body) == f"Of {read} in all."


def test_the_rows_of_a_table_are_not_taken_for_columns_of_prose():
    rows = [("Quayside", "212"), ("Millbank", "47"), ("Downs", "3")]
    cells = [
        (40 + 200 * x, 700 - 14 * y, 10, c) for y, r in enumerate(rows) for x, c in enumerate(r)
    ]
    assert text_of(drawn(*cells)) == "\n".join(map(" ".join, rows))


@pytest.mark.parametrize(
    ("first", "second", "word"), [("har", "bour", "harbour"), ("anti", "Verrow", "anti-Verrow")]
)
def test_a_hyphen_at_the_end_of_a_line_stays_only_if_it_is_the_words_own(first, second, word):
    body = drawn((40, 700, 10, f"The {first}-"), (40, 687, 10, f"{second} board met."))
    assert text_of(body) == f"The {word} board met."
