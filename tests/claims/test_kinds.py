import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.engine.claims.claim import Attribution
from verification.engine.claims.kinds import attribution, uncheckable
from verification.engine.languages import LANGUAGES

KINDS = [
    ("en", "opinion", "Marlow Bay is the most beautiful city in the world."),
    ("en", "opinion", "The mayor should resign."),
    ("en", "prediction", "Orlen will win the next World Cup."),
    ("en", "prediction", "House prices will double by 2040."),
    ("en", "media", "This photo shows the Tessaly dam collapsing."),
    ("en", None, "The plant will supply 80,000 homes."),
    ("en", None, "The bridge will open next year."),
    ("en", None, "Under the new law, taxes will rise next year."),
    ("en", None, "It was the worst drought in 50 years."),
    ("en", None, "Ana Ruiz said the mayor should resign."),
    ("en", None, "Satellite images show that the lake has shrunk."),
    ("en", "media", "A video from Marlow, Orlen shows the dam giving way."),
    ("en", None, "The big picture shows that unemployment fell to 4%."),
    ("en", None, "This video platform has 40 million users in Orlen."),
    ("en", None, "Video use rose by 40% in Orlen, the survey shows."),
    ("en", None, "This year video rentals fell by 12%."),
    ("en", None, "Video games cause violence, research shows."),
    ("es", "opinion", "Valdemira es la ciudad más bonita del mundo."),
    ("es", "prediction", "Valdemira ganará la próxima liga."),
    ("es", "media", "Este vídeo muestra el derrumbe del puente."),
    ("es", None, "El puente abrirá en marzo."),
    ("el", "opinion", "Η Καλλινίκη είναι η πιο όμορφη πόλη."),
    ("el", "prediction", "Η οικονομία θα καταρρεύσει."),
    ("el", "media", "Η φωτογραφία δείχνει το λιμάνι να καίγεται."),
    ("el", None, "Το λιμάνι θα κοστίσει 5 εκατ. ευρώ."),
    ("ar", "opinion", "سلوان أجمل مدينة في العالم"),
    ("ar", "prediction", "سيفوز نادي الشراع بالدوري"),
    ("ar", "media", "يظهر هذا الفيديو انهيار السد"),
    ("ar", None, "سيضم المستشفى 350 سريرا"),
    ("ar", None, "سيارة الإسعاف تصل قريبا من سلوان"),
    ("ur", "opinion", "نورپور سب سے خوبصورت شہر ہے"),
    ("ur", "prediction", "نورپور اگلا ورلڈ کپ جیتے گا"),
    ("ur", "media", "اس ویڈیو میں ڈیم ٹوٹتے دکھایا گیا ہے"),
    ("ur", None, "ڈیم 80 ہزار گھروں کو پانی دے گا"),
    ("fr", None, "Paris est la plus belle ville."),
]


@pytest.mark.parametrize(("language", "kind", "claim"), KINDS)
def test_only_what_no_page_can_settle_is_uncheckable(language, kind, claim):
    assert uncheckable(claim, language) == kind


SPEECH = [
    ("en", "{} said that {}", "Ana Ruiz", "the dam is safe."),
    ("en", "{} once said, “{}.”", "Ana Ruiz", "The dam is safe"),
    ("en", "{}, said on Tuesday that {}", "Ana Ruiz, the mayor", "the dam is safe"),
    ("en", "According to {}, {}", "the ministry", "the dam is safe"),
    ("en", '"{}," {} said.', "The dam is safe", "Ana Ruiz"),
    ("en", "{}, says {}", "The dam is safe", "Ana Ruiz"),
    ("es", "{} afirmó que {}", "La alcaldesa", "el puente es seguro"),
    ("es", "«{}», dijo {}.", "El puente es seguro", "Ana Ruiz"),
    ("el", "{} δήλωσε ότι {}", "Ο δήμαρχος", "το λιμάνι είναι ασφαλές"),
    ("ar", "قَالَ {} إن {}", "وزير الصحة", "المستشفى مفتوح"),
    ("ar", "{} يقول إن {}", "وزير الصحة", "المستشفى مفتوح"),
    ("ur", "{} نے کہا ہے کہ {}", "وزیر خزانہ", "نوٹ بند نہیں ہوا"),
    ("ur", "{} کے مطابق {}", "مرکزی بینک", "نوٹ بند نہیں ہوا"),
]


@pytest.mark.parametrize(("language", "form", "first", "second"), SPEECH)
def test_reported_speech_is_split(language, form, first, second):
    speaker, content = (second, first) if second == "Ana Ruiz" else (first, second)
    assert attribution(form.format(first, second), language) == Attribution(speaker, content)


@pytest.mark.parametrize(
    "claim",
    [
        "The dam is safe.",
        "Ana Ruiz never said that the dam is safe.",
        "It is said that the dam is safe.",
        "The dam is said to be safe.",
        "The city announced a new dam.",
        "The flood claimed 20 lives.",
        "Insurance claims rose last year.",
        "Ana Ruiz wrote three novels.",
    ],
)
def test_other_claims_have_no_speaker(claim):
    assert attribution(claim, "en") is None


PIECES = [
    "said",
    "that",
    "Ana",
    ",",
    '"',
    ":",
    "قال",
    "إن",
    "ﷺ",
    "ً",
    "ß",
    "نے کہا کہ",
    "\n",
    "will",
]


@given(st.lists(st.sampled_from(PIECES), max_size=10), st.sampled_from(LANGUAGES))
def test_both_parts_are_quoted_exactly(pieces, language):
    claim = " ".join(pieces)
    found = attribution(claim, language)
    assert found is None or (found.speaker in claim and found.content in claim)
