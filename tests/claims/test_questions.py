import pytest

from verification.engine.claims.claim import Uncheckable
from verification.engine.claims.kinds import uncheckable
from verification.engine.claims.questions import statement_of


@pytest.mark.parametrize(
    ("language", "question", "statement"),
    [
        ("en", "Does NATO have its own army?", "NATO has its own army."),
        ("en", "does the dam leak", "The dam leaks."),
        (
            "en",
            "Does the city water plant use lead pipes?",
            "The city water plant uses lead pipes.",
        ),
        ("en", "Did the court really strike down the ban?", "The court struck down the ban."),
        ("en", "Didn't Ruiz vote against the bill?", "Ruiz voted against the bill."),
        ("en", "Did Ruiz not attend?", "Ruiz did not attend."),
        ("en", "Do masks reduce oxygen levels?", "Masks reduce oxygen levels."),
        ("en", "Is Marlow the largest port in Orlen?", "Marlow is the largest port in Orlen."),
        (
            "en",
            "Was the dam that Ana opened built in 2010?",
            "The dam that Ana opened was built in 2010.",
        ),
        ("en", "Is there a ban on plastic bags?", "There is a ban on plastic bags."),
        ("en", "Has the bank ever raised its rates?", "The bank has raised its rates."),
        ("en", "Will the new tax apply to farms?", "The new tax will apply to farms."),
        ("en", "In 2020, did the dam burst?", "In 2020, the dam burst."),
        ("en", "Is it true that the dam isn't safe?", "The dam isn't safe."),
        ("en", "So Ruiz was never elected, right?", "Ruiz was never elected."),
        ("es", "¿Es verdad que el puente está cerrado?", "El puente está cerrado."),
        ("es", "¿El puente realmente costó tanto o no?", "El puente costó tanto."),
        ("el", "Αληθεύει ότι το λιμάνι έκλεισε;", "Το λιμάνι έκλεισε."),
        ("ar", "هل أغلق ميناء سلوان فعلا؟", "أغلق ميناء سلوان."),
        ("ur", "کیا یہ سچ ہے کہ پل بند ہے؟", "پل بند ہے۔"),
        ("ur", "کیا نورپور کی اپنی فوج ہے؟", "نورپور کی اپنی فوج ہے۔"),
    ],
)
def test_a_question_becomes_its_statement(language, question, statement):
    assert statement_of(question, language) == statement


@pytest.mark.parametrize(
    ("language", "question"),
    [
        ("en", "Who won?"),
        ("en", "Do you know why the dam burst?"),
        ("en", "how many people died"),
        ("es", "¿En qué año cerró el puente?"),
        ("el", "Ποιος κέρδισε;"),
        ("ar", "من فاز بالانتخابات؟"),
        ("ur", "الیکشن کس نے جیتا؟"),
    ],
)
def test_an_open_question_is_no_claim(language, question):
    assert statement_of(question, language) == question
    assert uncheckable(question, language) is Uncheckable.QUESTION


@pytest.mark.parametrize("claim", ["Ana Ruiz asked “Who won?”", "What Ana built is a dam"])
def test_a_statement_about_a_question_is_a_claim(claim):
    assert statement_of(claim, "en") == claim
    assert uncheckable(claim, "en") is None
