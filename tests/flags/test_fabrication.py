import pytest

from tests.flags.deceptions import HOAXES, SOBER
from tests.flags.invented import TEXTS, written_by
from verification.engine.flags.assess import assess
from verification.engine.flags.fabrication.rewrites import rewrite_groups
from verification.engine.flags.flag import FlagState, Reason
from verification.engine.retrieval.results import Article


def fabrication(tools, text, language):
    return assess(Article(text), language, tools)[1]


@pytest.mark.parametrize("language", HOAXES)
def test_a_health_hoax_is_raised_and_a_plain_report_is_clear(tools, language):
    assert fabrication(tools, HOAXES[language], language).state is FlagState.RAISED
    flag = fabrication(tools, TEXTS["report"][language], language)
    assert flag.state is FlagState.CLEAR
    assert flag.false_alarms.share <= 0.05


@pytest.mark.parametrize("subject", SOBER)
def test_an_honest_report_in_a_hoaxs_words_is_clear(tools, subject):
    assert fabrication(tools, SOBER[subject], "en").state is FlagState.CLEAR


def test_a_language_without_examples_is_not_assessed(tools):
    flag = fabrication(tools, TEXTS["report"]["ar"] * 2, "ar")
    assert flag.reason is Reason.LANGUAGE_NOT_VALIDATED


def test_the_keyboard_that_urdu_was_typed_on_changes_nothing(tools):
    text = TEXTS["report"]["ur"]
    retyped = text.translate(str.maketrans("یکہ0123456789", "يكه۰۱۲۳۴۵۶۷۸۹"))
    assert fabrication(tools, retyped, "ur") == fabrication(tools, text, "ur")


def test_a_rewrite_stays_in_the_fold_of_its_original():
    original = written_by(1, 0)
    rewrite = original[: len(original) // 2] + written_by(2, 0, words=200)
    first, second, other = rewrite_groups([original, rewrite, written_by(3, 0)])
    assert first == second != other
