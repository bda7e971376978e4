import pytest

from verification.engine.claims.post_markup import is_post

NEWS = "Dam opens\nThe Tessaly dam opened on Monday. It cost $4 billion. Shares rose."


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", f"{NEWS} 😱"),
        ("en", f"Forwarded many times\n{NEWS}"),
        ("en", f"Mr. Speaker, {NEWS}"),
        ("en", f"{NEWS}\nPlease forward to your family."),
        ("en", f"12/03/2024, 18:22 - Jo: {NEWS}"),
        ("es", "Hola, familia.\nEl puente está cerrado."),
        ("el", "Το λιμάνι έκλεισε.\nΠροωθήστε το."),
        ("ar", "السلام عليكم\nأغلق الميناء."),
        ("ur", "پل بند ہے۔\nزیادہ سے زیادہ شیئر کریں۔"),
    ],
)
def test_a_post_addresses_its_readers(language, text):
    assert is_post(text, language)


@pytest.mark.parametrize(
    "text",
    [
        NEWS,
        f"{NEWS} “Please share this!!” the mayor wrote.",
        f"{NEWS} They hope to spread the word.",
        f"Good Morning Marlow ends\n{NEWS}",
        "",
    ],
)
def test_news_does_not_even_when_it_quotes_a_post(text):
    assert not is_post(text, "en")
