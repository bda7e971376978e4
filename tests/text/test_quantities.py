from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verification.engine.languages import LANGUAGES
from verification.engine.text.quantities.agreement import (
    FigureComparison,
    align_quantities,
    compare_quantities,
    unmatched_figures,
)

PLANT = "The Marlow plant opened in 2019. It cost $240 million and will supply 85,000 homes."
WHEAT = "Wheat exports from Ostrava rose 12% to 3.9 million tonnes in 2020, while imports fell."
BEDS = "افتتح مستشفى الريان في سلوان عام 2019، ويضم المستشفى ٣٥٠ سريراً."
BRIDGE = "El puente de Valdemira se inauguró en 2019 y mide 1.250 metros."
PORT = "Το νέο λιμάνι της Καλλινίκης κόστισε 2,5 εκατ. ευρώ. Η ανεργία στην Καλλινίκη μειώθηκε."
DAM = "نورپور ڈیم کی تعمیر پر 25 لاکھ روپے لاگت آئی۔ نورپور میں گندم کی قیمت میں اضافہ ہوا۔"
FLOOD = "The Tessaly flood killed at least 20 people and injured 45."
VOTE = "The mayor won the Orlen election with 48 percent of the vote."
JOBS = "Youth unemployment in Orlen is 31%. Inflation in Fenwick is 5%, while Orlen gave no data."
FIRE = "Four people died in the fire, and 40 were injured. The city has 2,500,000 residents."
BLAST = "أسفر الانفجار في سلوان عن مقتل خمسة أشخاص وإصابة 50 آخرين."

CASES = [
    ("en", "Orlen paid 60% of the bill.", "agrees", "Orlen paid three-fifths of the bill."),
    ("en", "Fares in Orlen rose by 32%.", "agrees", "Fares in Orlen rose by a third."),
    ("en", "Orlen added 87,800 positions.", "agrees", "Orlen added close to 90,000 jobs."),
    ("en", "Orlen shut 24 schools.", "agrees", "Orlen shut two dozen schools."),
    ("en", "The bridge was shut two times.", "agrees", "The bridge was shut twice."),
    ("en", "The hotel had a $100-million refit.", "agrees", "The hotel's refit cost $100m."),
    ("en", "Orlen spends at least 2% on defence.", "differs", "Orlen spends under 2% on defence."),
    (
        "en",
        "Orlen has allocated $70 million to its rural broadband scheme.",
        "differs",
        "The budget of Orlen sets aside $700 million for the rural broadband scheme.",
    ),
    ("es", "Valdemira pagó el 60% de la obra.", "agrees", "Valdemira pagó tres quintas partes."),
    ("es", "Valdemira cerró 20 escuelas.", "agrees", "Valdemira cerró una veintena de escuelas."),
    ("el", "Η Καλλινίκη πλήρωσε το 40%.", "agrees", "Η Καλλινίκη πλήρωσε τα δύο πέμπτα."),
    ("ar", "استمر الإضراب 14 يوما", "agrees", "استمر الإضراب أسبوعين"),
    ("ar", "زار المتحف 556000 زائر", "agrees", "تخطى عدد زوار المتحف نصف مليون زائر"),
    ("ur", "نورپور میں 24 اسکول بند ہوئے", "agrees", "نورپور میں دو درجن اسکول بند ہوئے"),
    ("en", VOTE, "none", "Turnout in the Orlen election was 82%."),
    ("en", JOBS, "incomparable", "Unemployment in Orlen is 15%."),
    ("en", JOBS, "none", "Inflation in Orlen is 15%."),
    ("en", FIRE, "differs", "The fire killed 40 people."),
    ("en", FIRE, "agrees", "The city has 2.5m residents."),
    ("ar", BLAST, "differs", "قتل 50 شخصا في انفجار سلوان"),
    ("en", PLANT, "agrees", "The Marlow plant cost 0.24 billion dollars."),
    ("en", PLANT, "agrees", "The Marlow plant will supply more than 80,000 homes."),
    ("en", PLANT, "agrees", "The Marlow plant cost about $250m."),
    ("en", PLANT, "agrees", "The Marlow plant cost between $200 and $300 million."),
    ("en", PLANT, "differs", "THE MARLOW PLANT COST $420 MILLION"),
    ("en", PLANT, "differs", "The Marlow plant cost less than $100 million."),
    ("en", PLANT, "differs", "The Marlow plant will supply more than 100,000 households."),
    ("en", PLANT, "differs", "The Marlow plant opened in 2009."),
    ("en", PLANT, "incomparable", "The Marlow plant cost €420 million."),
    ("en", PLANT, "incomparable", "The Marlow plant did not cost $420 million."),
    ("en", PLANT, "incomparable", "The Marlow plant cost $20 million a year."),
    ("en", PLANT, "none", "The Marlow plant earned $20 million."),
    ("en", PLANT, "none", "The Marlow plant employs 300 people."),
    ("en", PLANT, "none", "The Marlow plant closed in 2023."),
    ("en", PLANT, "none", "The Marlow plant is open."),
    ("en", WHEAT, "agrees", "Ostrava exported almost four million tonnes of wheat in 2020."),
    ("en", WHEAT, "agrees", "Ostrava's wheat exports grew."),
    ("en", WHEAT, "differs", "Ostrava's wheat exports fell in 2020."),
    ("en", WHEAT, "differs", "Ostrava's wheat exports fell by 12% in 2020."),
    ("en", WHEAT, "differs", "Ostrava's wheat exports rose by 30% in 2020."),
    ("en", WHEAT, "differs", "Ostrava exported 3.9 billion tonnes of wheat in 2020."),
    ("en", WHEAT, "incomparable", "Ostrava exported 2 million tonnes of wheat in 2015."),
    ("en", WHEAT, "incomparable", "Ostrava exported 3.9 million tonnes of wheat in 2015."),
    ("en", WHEAT, "incomparable", "Ostrava's wheat exports fell in 2015."),
    ("en", WHEAT, "none", "Ostrava exported 2 million tonnes of barley."),
    ("en", WHEAT, "none", "Ostrava imported 2 million tonnes of wheat."),
    ("en", FLOOD, "incomparable", "The Tessaly flood killed 50 people."),
    ("en", FLOOD, "differs", "The Tessaly flood killed five people."),
    ("en", FLOOD, "differs", "The Tessaly flood injured 300 people."),
    ("ar", BEDS, "agrees", "يضم مستشفى الريان ثلاثمائة وخمسين سريرا"),
    ("ar", BEDS, "agrees", "يضم مستشفى الريان أكثر من 300 سرير"),
    ("ar", BEDS, "differs", "يضم مستشفى الريان في سلوان ٩٠٠ سرير"),
    ("ar", BEDS, "differs", "افتتح مستشفى الريان في سلوان عام ٢٠٠٩"),
    ("ar", BEDS, "none", "يضم مستشفى الريان 40 طبيبا"),
    ("es", BRIDGE, "agrees", "El puente de Valdemira mide 1,25 km."),
    ("es", BRIDGE, "agrees", "El puente de Valdemira mide más de un kilómetro."),
    ("es", BRIDGE, "differs", "El puente de Valdemira mide 12,5 kilómetros."),
    ("es", BRIDGE, "differs", "El puente de Valdemira fue inaugurado en 2009."),
    ("el", PORT, "agrees", "Το λιμάνι της Καλλινίκης κόστισε 2.500.000 ευρώ."),
    ("el", PORT, "differs", "Το λιμάνι της Καλλινίκης κόστισε πάνω από δέκα εκατομμύρια ευρώ."),
    ("el", PORT, "differs", "Η ανεργία στην Καλλινίκη αυξήθηκε."),
    ("ur", DAM, "agrees", "نورپور ڈیم پر 2.5 ملین روپے لاگت آئی"),
    ("ur", DAM, "agrees", "نورپور ڈیم پر بیس لاکھ روپے سے زیادہ لاگت آئی"),
    ("ur", DAM, "differs", "نورپور ڈیم پر ۲۵ کروڑ روپے لاگت آئی"),
    ("ur", DAM, "differs", "نورپور میں گندم کی قیمت میں کمی ہوئی"),
]


@pytest.mark.parametrize(("language", "passage", "agreement", "claim"), CASES)
def test_figures_are_compared_by_value(language, passage, agreement, claim):
    assert compare_quantities(claim, language, passage, language).agreement == agreement


@pytest.mark.parametrize(
    ("claim", "passage", "language", "agreement"),
    [
        ("Al Rayyan hospital in Silwan has 350 beds.", BEDS, "ar", "agrees"),
        ("Al Rayyan hospital in Silwan has 900 beds.", BEDS, "ar", "differs"),
        ("Fenwick hospital has 900 beds.", BEDS, "ar", "none"),
        ("The Valdemira bridge opened in 2009.", BRIDGE, "es", "differs"),
        ("The Valdemira bridge is 0.78 miles long.", BRIDGE, "es", "agrees"),
        ("The Nurpur dam cost 2.5 million rupees.", DAM, "ur", "agrees"),
    ],
)
def test_figures_are_compared_across_languages(claim, passage, language, agreement):
    assert compare_quantities(claim, "en", passage, language).agreement == agreement


def test_a_mismatch_is_shown_as_it_is_written():
    found = compare_quantities("The Marlow plant cost over $420m.", "en", PLANT, "en")
    assert found == FigureComparison("differs", "over $420m", "$240 million")


@pytest.mark.parametrize(
    "passage", ["In 1439 soldiers marched, and people fled.", "The flood moved 14,243 people."]
)
def test_a_far_larger_figure_is_not_respelled_as_a_claims_lower_limit(passage):
    assert align_quantities("More than 100 people fled.", "en", passage, "en") == passage


def test_only_figures_that_agree_are_respelled():
    claim = "The Marlow plant cost 0.24 billion dollars and will supply 20,000 homes."
    respelled = PLANT.replace("$240 million", "0.24 billion dollars")
    assert align_quantities(claim, "en", PLANT, "en") == respelled


@pytest.mark.parametrize(
    ("claim", "unmatched"),
    [
        ("The plant cost about $250m in 2019.", []),
        ("The plant will supply more than 80,000 homes.", []),
        ("It cost $420 million and opened in 2009.", ["$420 million", "2009"]),
        ("It opened on 3 May 2019.", ["3 May 2019"]),
        ("It cost €240 million.", ["€240 million"]),
        ("It employs more than 500 people.", ["more than 500"]),
        ("Two ministers opened the plant.", []),
        ("The plant is open, and prices rose.", []),
    ],
)
def test_figures_that_nothing_bears_out_are_listed(claim, unmatched):
    assert unmatched_figures(claim, "en", PLANT, "en") == unmatched


def test_a_page_need_not_name_the_month_that_it_was_published_in():
    claim, passage = "The plant shut in May 2021.", "The plant shut on Friday."
    assert unmatched_figures(claim, "en", passage, "en", date(2021, 5, 9)) == []
    assert unmatched_figures(claim, "en", passage, "en", date(2022, 5, 9)) == ["May 2021"]


PIECES = (
    *("0", "1", "2019", "1,250", "3.5", "٣", "9" * 22, "0,0", "1.2.3", "½", "²", *",.-/$%(m"),
    *("million", "half", "a", "one", "and", "to", "in", "from", "over", "about", "May", "rose"),
    *("fell", "not", "cost", "km", "mil", "y", "medio", "سوا", "ونصف", "مليون", "و", "εκατ."),
)
jumbles = st.builds(
    str.join, st.sampled_from([" ", " ", ""]), st.lists(st.sampled_from(PIECES), max_size=12)
)


@settings(max_examples=300)
@given(jumbles, jumbles, st.sampled_from([*LANGUAGES, "fr"]))
def test_a_text_never_differs_from_itself_and_quotes_are_exact(claim, passage, language):
    assert compare_quantities(claim, language, claim, language).agreement != "differs"
    found = compare_quantities(claim, language, passage, language)
    assert unmatched_figures(claim, language, claim, language) == []
    assert found.claimed in claim
    assert found.found in passage
    if found.agreement == "none":
        assert align_quantities(claim, language, passage, language) == passage
