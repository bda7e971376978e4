import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.engine.text.quantities.dates import Day
from verification.engine.text.quantities.figures import find_figures

AMOUNTS = [
    ("en", "2.5 million", 2.5e6, "count"),
    ("en", "10⁶ homes", 1e6, "count"),
    ("en", "3 x 10^6 homes", 3e6, "count"),
    ("en", "2.5 × 10⁹ homes", 2.5e9, "count"),
    ("es", "2,5 · 10⁹ hogares", 2.5e9, "count"),
    ("en", "10⁻² metres", 0.01, "length"),
    ("en", "two and a half million", 2.5e6, "count"),
    ("en", "half a million dollars", 5e5, "dollar"),
    ("en", "one million two hundred thousand", 1.2e6, "count"),
    ("en", "three hundred and twenty-one homes", 321, "count"),
    ("en", "two hundred and one homes", 201, "count"),
    ("en", "a $5m fee", 5e6, "dollar"),
    ("en", "£1.2bn", 1.2e9, "pound"),
    ("en", "Rs. 2,50,000", 2.5e5, "rupee"),
    ("en", "1 crore 20 lakh rupees", 1.2e7, "rupee"),
    ("en", "3.9m tonnes", 3.9e9, "mass"),
    ("en", "a 40-metre wall", 40, "length"),
    ("en", "one in five", 20, "percent"),
    ("en", "it was -5 degrees", -5, "celsius"),
    ("en", "2000 people", 2000, "count"),
    ("es", "1.250 metros", 1250, "length"),
    ("es", "1,25 kilómetros", 1250, "length"),
    ("es", "dos mil quinientos millones de euros", 2.5e9, "euro"),
    ("es", "un millón y medio", 1.5e6, "count"),
    ("es", "treinta y cinco por ciento", 35, "percent"),
    ("es", "2 500 000", 2.5e6, "count"),
    ("es", "un billón", 1e12, "count"),
    ("el", "2,5 εκατ. ευρώ", 2.5e6, "euro"),
    ("el", "ΔΥΟ ΧΙΛΙΑΔΕΣ ΠΕΝΤΑΚΟΣΙΑ ΜΕΤΡΑ", 2500, "length"),
    ("el", "1.234.567,5", 1234567.5, "count"),
    ("ar", "٢٫٥ مليون دولار", 2.5e6, "dollar"),
    ("ar", "خمسة وعشرون ألفاً", 25_000, "count"),
    ("ar", "ثلاثمائة وخمسين سريرا", 350, "count"),
    ("ar", "مليون و500 ألف", 1.5e6, "count"),
    ("ar", "مليونين ونصف", 2.5e6, "count"),
    ("ar", "مليون ونصف المليون", 1.5e6, "count"),
    ("ar", "ثلاثة عشر", 13, "count"),
    ("ar", "بـ٣٠ بالمئة", 30, "percent"),
    ("ur", "ڈھائی لاکھ روپے", 2.5e5, "rupee"),
    ("ur", "ساڑھے تین کروڑ", 3.5e7, "count"),
    ("ur", "سوا لاکھ", 1.25e5, "count"),
    ("ur", "۲۵ لاکھ", 2.5e6, "count"),
    ("ur", "دو ہزار پانچ سو", 2500, "count"),
    ("fr", "2 500 km", 2.5e6, "length"),
]


@pytest.mark.parametrize(("language", "text", "value", "dimension"), AMOUNTS)
def test_amounts_are_read_by_value(language, text, value, dimension):
    (figure,) = find_figures(text, language)
    assert (figure.values[0], figure.dimension) == (pytest.approx(value), dimension)


@pytest.mark.parametrize(
    ("language", "text", "day"),
    [
        ("en", "on March 3rd, 2019", Day(2019, 3, 3)),
        ("en", "the 3rd of March 2019", Day(2019, 3, 3)),
        ("en", "2019-03-03", Day(2019, 3, 3)),
        ("en", "in May", Day(0, 5)),
        ("es", "el 3 de marzo de 2019", Day(2019, 3, 3)),
        ("el", "στις 3 Μαρτίου του 2019", Day(2019, 3, 3)),
        ("ar", "في ٣ مارس/آذار ٢٠١٩", Day(2019, 3, 3)),
        ("ar", "تشرين الثاني عام 2019", Day(2019, 11)),
        ("ur", "۱۸۵۴ء میں", Day(1854)),
    ],
)
def test_dates_are_read(language, text, day):
    (figure,) = find_figures(text, language)
    assert figure.days[0] == day


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "COVID-19, 5G and the G20 may meet at 10:30 on the 3rd"),
        ("en", "one of millions of fans in the 1990s"),
        ("es", "un puente"),
        ("ar", "يوم الاثنين قال أحد المسؤولين"),
        ("ur", "ایک بہتر حل"),
    ],
)
def test_labels_and_articles_are_not_figures(language, text):
    assert find_figures(text, language) == []


@given(
    st.integers(2300, 10**12),
    st.sampled_from([("en", ","), ("es", "."), ("el", "."), ("ar", "٬"), ("ur", ","), ("en", "")]),
    st.sampled_from(["0123456789", "٠١٢٣٤٥٦٧٨٩", "۰۱۲۳۴۵۶۷۸۹"]),
)
def test_any_whole_number_reads_back(value, custom, digits):
    language, separator = custom
    text = f"{value:,}".translate(str.maketrans("0123456789", digits)).replace(",", separator)
    (figure,) = find_figures(text, language)
    assert figure.values[0] == value
