import pytest

from tests.drafts.invented import read

STORY = """Marlow Bay opens $240 million desalination plant
MARLOW BAY (Newswire) - Marlow Bay opened a $240 million desalination plant on Tuesday.
What does it mean for local families?
The plant will supply 85,000 homes in Fenwick County. I think it is a wonderful day for everyone.
Water bills in Marlow Bay have risen by 40% since 2015. Subscribe to our daily newsletter.
It is the largest plant on the coast. The wells ran dry because farms pumped them all summer.
Thank you all for coming."""


def test_figures_superlatives_and_causes_are_offered_without_the_chatter(tools):
    assert read(STORY, tools).offered[1:] == [
        "Marlow Bay opened a $240 million desalination plant on Tuesday.",
        "The plant will supply 85,000 homes in Fenwick County.",
        "Water bills in Marlow Bay have risen by 40% since 2015.",
        "It is the largest plant on the coast.",
        "The wells ran dry because farms pumped them all summer.",
    ]


def test_a_cause_is_offered_however_brief(tools):
    assert "Vaccines cause autism." in read(f"{STORY}\nVaccines cause autism.", tools).offered


def test_three_different_statements_are_ticked(tools):
    first, *others = read(STORY, tools).ticked
    assert "$240 million" in first
    assert others == [
        "The plant will supply 85,000 homes in Fenwick County.",
        "Water bills in Marlow Bay have risen by 40% since 2015.",
    ]


def test_a_text_may_have_no_statement(tools):
    assert read("Hello.\nIs anyone reading this page?", tools).offered == []


@pytest.mark.parametrize(
    ("language", "chatter", "claim"),
    [
        (
            "ar",
            "شكرا لكم جميعا على المتابعة الطيبة.",
            "ارتفعت البطالة في سلوان إلى 20% العام الماضي.",
        ),
        ("ur", "آپ سب دوستوں کا بہت بہت شکریہ۔", "نورپور میں بے روزگاری 20 فیصد تک بڑھ گئی۔"),
        (
            "es",
            "Muchas gracias por vuestro cariño, amigos.",
            "El paro en Valdemira subió al 20% en 2020.",
        ),
        (
            "el",
            "Σας ευχαριστούμε θερμά, αγαπητοί φίλοι.",
            "Η ανεργία στην Καλλινίκη έφτασε το 20%.",
        ),
    ],
)
def test_a_fact_is_offered_and_a_pleasantry_is_not(tools, language, chatter, claim):
    assert read(f"{chatter}\n{claim}", tools, language).offered == [claim]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Our source, Ida Ames, saw 40 forged invoices.\nAmes has worked there since 2015."),
        ("en", "A whistleblower gave us 40 invoices. The files were on her desk in Room 12."),
        ("en", "A clerk, who asked not to be named, counted 40 invoices.\nShe earns $900 a week."),
        ("en", "Ida Ames saw 40 invoices.\nShe is our source.\nAmes earns $900 a week."),
        ("en", "We have a source.\nHer name is Ida Ames.\nIn 2015, Ames saw 40 invoices."),
        ("en", "A person familiar with the accounts counted 40 forged invoices in Room 12."),
        ("ar", "قال مصدرنا في البلدية إن 40 فاتورة زورت في سلوان."),
        ("ur", "ہمارے ذرائع نے بتایا کہ نورپور میں 40 جعلی رسیدیں بنیں۔"),
        ("es", "Nuestra fuente, Ida Ames, vio 40 facturas falsas en Valdemira."),
        ("el", "Η πηγή μας στον δήμο είδε 40 πλαστά τιμολόγια στην Καλλινίκη."),
    ],
)
def test_what_may_give_a_source_away_is_marked_and_never_ticked(tools, language, text):
    found = read(text, tools, language)
    assert {statement.confidential for statement in found.draft.outline.statements} == {True}
    assert found.ticked == []


def test_a_source_is_never_filled_in_for_she(tools):
    text = (
        "Our source, Ida Ames, saw 40 invoices.\nThe office has 12 desks.\nShe earns $900 a week."
    )
    assert read(text, tools).wordings[-1] == "She earns $900 a week."


def test_he_is_not_guessed_after_a_sentence_about_two_people(tools):
    said = "He said Selwyn Transit runs 410 electric buses."
    text = f"Mayor Helen Okafor spoke first. Her rival, Martin Reyes, disagrees. {said}"
    assert read(text, tools).wordings[-1] == said


def test_a_source_of_power_is_no_secret(tools):
    assert read(
        "The main source of power in Verrow is a dam that makes 40 megawatts.", tools
    ).ticked


def test_a_byline_and_a_subhead_are_not_offered(tools):
    cost = "The tram cost 412 million crowns."
    text = f"Tram\nBy Maya Lindqvist, transport correspondent\nWhere the money went\n{cost}"
    assert read(text, tools).offered == [cost]


def test_statements_that_differ_in_their_figures_are_both_ticked(tools):
    claims = ["Rents in Verrow fell by 3% last year.", "Fares in Verrow fell by 8% last year."]
    assert read(" ".join(claims), tools).ticked == claims


def test_a_question_is_not_offered_with_the_answer_that_runs_on_from_it(tools):
    answer = "أنفقت البلدية 40 مليون دينار على الجسر في عام 2020."
    assert read(f"● تأخر المشروع.. ما سبب ذلك؟ {answer}", tools, "ar").offered == [answer]


@pytest.mark.parametrize(
    ("sentence", "wording"),
    [
        ("وعرضت البلدية 400 مسكن للبيع.", "عرضت البلدية 400 مسكن للبيع."),
        ("وقد جمعت البلدية 400 توقيع.", "جمعت البلدية 400 توقيع."),
        ("واجهت البلدية 400 دعوى.", "واجهت البلدية 400 دعوى."),
    ],
)
def test_an_arabic_claim_loses_its_joined_and_but_no_letter_of_its_own(tools, sentence, wording):
    assert read(sentence, tools, "ar").wordings == [wording]


def test_a_features_headline_is_not_ticked_before_its_figures(tools):
    text = (
        "Harwick's tram is late, over budget and, at last, nearly here\n"
        "The Harwick tramway has cost £412 million. Harwick has lost 17 bus routes since 2020.\n"
        "The airport handled 4.2 million passengers in 2025. Rents rose by 12% in Lindenau."
    )
    assert all(any(map(str.isdigit, words)) for words in read(text, tools).ticked)
