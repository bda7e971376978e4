"""The shipped model's labels for passages. The stories are invented and model-translated."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.engine.evidence.subject import Subject
from verification.engine.learning.training import predict
from verification.engine.tasks import get_task
from verification.engine.text.normalise import normalise

STORIES = {
    "en": (
        "The Oakhaven ferry carried 4,000 passengers in May.",
        "The weather will stay warm and dry for the rest of the week.",
        "The port authority said that the Oakhaven ferry carried 4,000 passengers during May.",
        "Sign up for our newsletter to get the day's headlines.",
    ),
    "es": (
        "El ferri de Valdemar transportó a 4.000 pasajeros en mayo.",
        "El tiempo seguirá cálido y seco durante el resto de la semana.",
        "La autoridad portuaria dijo que el ferri de Valdemar transportó en mayo 4.000 pasajeros.",
        "Suscríbase a nuestro boletín para recibir los titulares del día.",
    ),
    "el": (
        "Το πλοίο της Λευκοπέτρας μετέφερε 4.000 επιβάτες τον Μάιο.",
        "Ο καιρός θα παραμείνει ζεστός και ξηρός όλη την εβδομάδα.",
        "Το λιμεναρχείο είπε ότι το πλοίο της Λευκοπέτρας μετέφερε τον Μάιο 4.000 επιβάτες.",
        "Εγγραφείτε στο ενημερωτικό μας δελτίο για τις ειδήσεις της ημέρας.",
    ),
    "ar": (
        "نقلت عبارة وادي النخيل 4000 راكب في مايو.",
        "سيبقى الطقس دافئا وجافا حتى نهاية الأسبوع.",
        "قالت هيئة الميناء إن عبارة وادي النخيل نقلت 4000 راكب خلال شهر مايو.",
        "اشترك في نشرتنا البريدية لتصلك عناوين اليوم.",
    ),
    "ur": (
        "نور آباد کی کشتی نے مئی میں 4000 مسافروں کو پہنچایا۔",
        "موسم ہفتے کے آخر تک گرم اور خشک رہے گا۔",
        "بندرگاہ کے حکام نے کہا کہ نور آباد کی کشتی نے مئی کے دوران 4000 مسافروں کو پہنچایا۔",
        "روزانہ کی سرخیوں کے لیے ہمارا خبرنامہ حاصل کریں۔",
    ),
}


@pytest.mark.parametrize(
    ("asked_in", "written_in"), [*((code, code) for code in STORIES), ("en", "es"), ("en", "ar")]
)
def test_only_the_sentence_that_settles_the_claim_is_useful(tools, asked_in, written_in):
    task = get_task("passages")
    passages = [{"text": text} for text in STORIES[written_in][1:]]
    record = task.record_type(claim=STORIES[asked_in][0], lang=asked_in, passages=passages)
    (answers,) = predict(task, tools.models["passages"], [record], tools)
    assert [answer.label for answer in answers] == ["not_useful", "useful", "not_useful"]


@given(st.text("abé 1,"), st.text("abé 1,", min_size=1), st.text("abé 1,"))
def test_a_text_that_quotes_the_claim_has_all_its_pieces(before, claim, after):
    table = Subject.of(claim, "en").pieces_in([normalise(f"{before} {claim} {after}"), "xyz"])
    assert table[0].all()
    assert not table[1].any()
