import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.checks.edit.rewording import asks_the_same


@pytest.mark.parametrize(
    ("language", "before", "after", "same"),
    [
        ("en", "The mill employs 1,200 people.", "the mill employs 1200 people", True),
        ("en", "The Verrow bridge is closed.", "The bridge at Verrow is closed to cars.", True),
        ("en", "Prices rose in May.", "Prices fell in May.", False),
        ("en", "Prices rose.", "Prices rose in March.", False),
        ("en", "The mill shut.", "The mill shut for three days.", False),
        ("en", "It was 5 degrees.", "It was -5 degrees.", False),
        ("en", "The risk is 10⁶ times that.", "The risk is 10⁻⁶ times that.", False),
        ("en", "Ana Pell resigned.", "Ana Bell resigned.", False),
        ("en", "She left before the vote.", "She left after the vote.", False),
        ("en", "Ana sued Bo.", "Yesterday Bo sued Ana.", False),
        ("en", "The dam burst.", "It is false that the dam burst.", False),
        ("es", "Mario ganó el premio.", "María ganó el premio.", False),
        ("es", "Subió el paro.", "Subio el paro en la ciudad", True),
        ("el", "Η γέφυρα άνοιξε.", "Η γέφυρα δεν άνοιξε.", False),
        ("ar", "هزم سامي خالد", "هزم خالد سامي", False),
        ("ur", "پل بند ہے", "پل کھلا ہے", False),
    ],
)
def test_a_rewording_is_told_from_another_claim(language, before, after, same):
    assert asks_the_same(before, after, language) == same
    assert asks_the_same(after, before, language) == same


@given(st.lists(st.sampled_from(["mill", "dam", "Ana", "the", "is", "shut", "7"]), min_size=1))
def test_no_replaced_word_goes_unnoticed(claim):
    assert asks_the_same(" ".join(claim), " ".join(claim).upper(), "en")
    assert not asks_the_same(" ".join(claim), " ".join(["ferry", *claim[1:]]), "en")
