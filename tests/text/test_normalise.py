import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.engine.text.conversion import Conversion
from verification.engine.text.language import detect_language
from verification.engine.text.normalise import normalise, tidy
from verification.engine.text.sentences import LONGEST_SENTENCE, split_sentences
from verification.engine.text.words import keywords, words

mixed = st.text(st.sampled_from('aB .!?\n"(κΣςά؟۔دًـ٣1,\u200c\u200f') | st.characters(), max_size=80)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ΤΗΣ ΚΑΛΛΙΝΙΚΗΣ", "της Καλλινίκης"),
        ("فَازَ نَادِي الشِّرَاعِ", "فاز نـــادى الشراع"),
        ("أحمد في المدرسة", "احمد فی المدرسه"),
        ("پاکستان کی حکومت", "پاكستان كي حكومت"),
        ("بے\u200cشک ۱۲۳", "بےشک 123"),
        ("Inauguro\u0301\u00a0 ＡＢＣ", "inauguró abc"),
    ],
)
def test_spellings_of_one_text_match(one, other):
    assert normalise(one) == normalise(other)


@pytest.mark.parametrize(
    ("typed", "tidied"),
    [
        ("THE DAM HAS COLLAPSED. ROADS ARE SHUT", "The dam has collapsed. Roads are shut"),
        ("NATO and the EU", "NATO and the EU"),
        (
            "اجتماع NATO مع EU و UN في العاصمة البلجيكية",
            "اجتماع NATO مع EU و UN في العاصمة البلجيكية",
        ),
        ("سريراً ٣٫٥٪\u200f", "سريرا 3.5%"),
        ("2½ km²\x00  long\r\n\r\nNext", "2½ km² long\nNext"),
    ],
)
def test_tidy_keeps_the_words(typed, tidied):
    assert tidy(typed) == tidied


@given(mixed)
def test_normalising_twice_changes_nothing(text):
    assert normalise(normalise(text)) == normalise(text)
    assert words(normalise(text)) == words(text)


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("en", "The plants didn't open 2,500,000", "plant not opened 2500000"),
        ("ar", "وزارة سرير", "بالوزارة سريراً"),
        ("ur", "نوٹوں کو", "نوٹ"),
        ("es", "la inauguración", "se inauguró"),
        ("el", "ΤΟΥ ΛΙΜΑΝΙΟΥ", "το λιμάνι"),
        ("fr", "maisons", "maison"),
        ("no such", "Word", "word"),
    ],
)
def test_keywords_ignore_inflection(language, one, other):
    assert keywords(one, language) == keywords(other, language) != []


def test_keywords_keep_negations_and_numbers():
    assert keywords("It was never a million", "en") == ["never", "million"]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Dr. Lee of the U.S. Army paid $2.5 million.", "Was it enough?"]),
        ("ar", ["قال د. محمد إن الجسر مغلق.", "هل هذا صحيح؟", "نعم"]),
        ("ur", ["نوٹ بند نہیں ہوا۔", "یہ خبر جھوٹی ہے۔"]),
        ("ur", ["تعمیر ا?ئندہ سال ہوگی۔", "یہ خبر سچی ہے۔"]),
        ("es", ["Lo dice U.S News hoy.", "Es cierto."]),
        ("es", ["EE. UU. pagó 1.250 euros.", "¿Es cierto?"]),
        ("el", ["Ο κ. Παπάς έδωσε 5 εκατ. ευρώ.", "Είναι αλήθεια;", "Ναι."]),
    ],
)
def test_sentences_survive_abbreviations(language, sentences):
    text = " ".join(sentences)
    assert [text[a:b] for a, b in split_sentences(text, language)] == sentences


@given(mixed, st.sampled_from(["en", "ar", "el", "xx"]), st.sampled_from([1, 40]))
def test_sentences_hold_all_of_the_text_once(text, language, repeats):
    text *= repeats
    found = [text[start:end] for start, end in split_sentences(text, language)]
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(0 < len(one) <= LONGEST_SENTENCE and "\n" not in one for one in found)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Norvatin reduces migraines."),
        ("en", "2,500 https://a.example/de/la"),
        ("ar", "أطلقت شركة Apple هاتف iPhone Pro Max"),
        ("ur", "حکومت نے نوٹ بند کر دیا"),
        ("es", "MESSI GANÓ EL MUNDIAL"),
        ("el", "Η Apple ανακοίνωσε νέο iPhone"),
        ("fr", "Le président a annoncé une hausse des impôts."),
        ("pt", "O governo proibiu as bicicletas em Lisboa"),
        ("fa", "دولت قیمت بنزین را افزایش داد"),
        ("ru", "Правительство запретило велосипеды"),
    ],
)
def test_language_is_detected(language, text):
    assert detect_language(text) == language


def test_a_text_without_words_is_in_the_first_favoured_language():
    assert detect_language("12 + 7", favoured=("ur", "en")) == "ur"


@given(st.lists(mixed | st.sampled_from(["…", "ﷺ", "\0\1", "\ud800"]), max_size=12).map("".join))
def test_a_long_text_is_converted_as_its_characters_are(text):
    def convert(character):
        return "" if character in "\0\1a" else character.upper() * (1 + ord(character) % 2)

    conversion = Conversion(convert)
    for _ in ("new to it", "known to it"):
        assert conversion(text) == "".join(map(convert, text))
