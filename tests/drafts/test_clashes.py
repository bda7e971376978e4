import pytest

from tests.drafts.invented import read
from verification.engine.retrieval.results import Article


def clashes(text, tools, language="en"):
    draft = read(text, tools, language).draft
    return [(draft.words(c.first), draft.words(c.second)) for c in draft.outline.clashes]


@pytest.mark.parametrize(
    ("language", "text", "pair"),
    [
        (
            "en",
            "A 50 km detour\n“We now drive fifteen kilometres to reach the school,” she said.",
            ("50 km", "fifteen kilometres"),
        ),
        (
            "en",
            "Mill to cut 300 jobs\nThe mill opened in 1950.\nIts owner will cut 120 jobs in May.",
            ("300", "120"),
        ),
        (
            "en",
            "The new Verrow bridge cost 40 million euros. It has four lanes.\n"
            "The new Verrow bridge cost 65 million euros, the mayor said.",
            ("40 million euros", "65 million euros"),
        ),
        (
            "en",
            "Mayor Ida Lindqvist spoke.\nLater, Ida Lindquist left.",
            ("Lindqvist", "Lindquist"),
        ),
        (
            "ar",
            "وصل زعيم المعارضة كريم البرغوثي إلى المجلس.\nويقول كريم البرغوتي إن البلدية أخطأت.",
            ("البرغوثي", "البرغوتي"),
        ),
        ("en", "Mayor Jon Petersen spoke.\nBut Mr Peterson left early.", ("Petersen", "Peterson")),
        (
            "ar",
            "طريق بطول 50 كيلومترا\nوقال المهندس: «طول الطريق خمسة عشر كيلومترا».",
            ("50 كيلومترا", "خمسة عشر كيلومترا"),
        ),
        (
            "ur",
            "50 کلومیٹر لمبی سڑک\nانجینئر نے کہا کہ سڑک 15 کلومیٹر لمبی ہے۔",
            ("50 کلومیٹر", "15 کلومیٹر"),
        ),
        (
            "es",
            "Un desvío de 50 km\n«El desvío tiene quince kilómetros», dijo la alcaldesa.",
            ("50 km", "quince kilómetros"),
        ),
        (
            "ar",
            "وطالب عضو المجلس طارق الزهراوي بفتح تحقيق.\nغير أن طارق الزهرواي غير مقتنع.",
            ("الزهراوي", "الزهرواي"),
        ),
        (
            "en",
            "Derek Pallister sells shoes.\nMany think it too little. Pallistor got £9,000.",
            ("Pallister", "Pallistor"),
        ),
        (
            "ar",
            "خط بطول 50 كيلومترا\nوقال: «مددنا خطا بطول خمسة عشر كيلومترا ولم نهدم بيتا».",
            ("50 كيلومترا", "خمسة عشر كيلومترا"),
        ),
        ("es", "Habló Ana Giménez.\nDespués, Ana Jiménez se fue.", ("Giménez", "Jiménez")),
        (
            "el",
            "Παράκαμψη 50 χιλιομέτρων\n«Η παράκαμψη είναι δεκαπέντε χιλιόμετρα», είπε.",
            ("50 χιλιομέτρων", "δεκαπέντε χιλιόμετρα"),
        ),
    ],
)
def test_a_text_that_disagrees_with_itself(tools, language, text, pair):
    assert clashes(text, tools, language) == [pair]


@pytest.mark.parametrize(
    "text",
    [
        "A 50 km detour\nThe detour is 49.6 km long, and 15 km of it is gravel.",
        "A 30-mile detour\nThe detour is 48 kilometres long.",
        "Fire kills 12\nThe fire injured 40 people.",
        "Town pays 5 million euros\nRoads got 2 million euros.\nSchools got 3 million euros.",
        "The Verrow port handled 400 ships in 2019.\nThe Verrow port handled 900 ships in 2023.",
        "The port of Verrow handled 400 cargo ships.\nThe port of Osmere handled 900 cargo ships.",
        "Ana Larsen met Ola Larson.",
        "Austria and Australia voted with the Austrians.",
    ],
)
def test_a_text_that_does_not(tools, text):
    assert clashes(text, tools) == []


def test_a_fetched_headline_is_compared_though_the_text_does_not_hold_it(tools):
    article = Article("The detour is fifteen kilometres long.", "A 50 km detour")
    (clash,) = read(article, tools).draft.outline.clashes
    assert (clash.in_title, article.title[slice(*clash.first)]) == (True, "50 km")


def test_a_fare_is_not_taken_for_the_cost_of_the_line(tools):
    text = "The Verrow tram line cost 412 million pounds.\nA tram fare in Verrow costs 2.40 pounds."
    assert clashes(text, tools) == []
