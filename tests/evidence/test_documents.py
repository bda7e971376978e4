from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.evidence.conftest import CLAIM, REPORTS
from verification.engine.evidence.cues import count_cues, is_question
from verification.engine.evidence.documents import Document
from verification.engine.evidence.subject import Subject
from verification.engine.text.normalise import normalise

FILLER = "The council also discussed parking charges and the price of school meals. " * 10


def read(text, tools):
    return Document(Subject.of(CLAIM, "en"), text, "", tools.encoders)


def test_the_best_passage_is_found_deep_in_a_page_with_the_denial_that_follows(tools):
    best = read(f"{FILLER}{REPORTS[0]} That report is false. {FILLER}", tools).excerpts[0]
    assert best.text == f"{REPORTS[0]} That report is false."


def test_a_passage_is_found_in_a_page_in_another_language(tools):
    filler = "El pleno también habló del precio de los comedores escolares. " * 10
    wanted = "La terminal del ferry de Oakhaven ha vuelto a abrir este lunes tras las obras."
    assert wanted in read(f"{filler}{wanted} {filler}", tools).excerpts[0].text


@given(st.lists(st.sampled_from([*REPORTS, "Really?", "No.", "\n", FILLER]) | st.text(max_size=30)))
def test_passages_are_slices_of_the_page_that_never_overlap(tools, parts):
    document = read(" ".join(parts), tools)
    assert document.excerpts
    assert not any(one.overlaps(other) for one, other in combinations(document.excerpts, 2))
    for excerpt in document.excerpts:
        assert document.between(excerpt.start, excerpt.end).text == excerpt.text


@pytest.mark.parametrize(
    ("text", "language", "count"),
    [
        ("A HOAX, and it isn’t true", "en", 2),
        ("A mythical beast", "en", 0),
        ("ونفت الوزارة الخبر الكاذب", "ar", 2),
        ("Η ΕΙΔΗΣΗ ΕΙΝΑΙ ΨΕΥΔΗΣ", "el", 1),
        ("C'est faux", "fr", 0),
    ],
)
def test_denials_are_counted_however_they_are_typed(text, language, count):
    assert count_cues("denial", normalise(text), language) == count


def test_a_semicolon_asks_only_in_greek():
    assert is_question("Έκλεισε;", "el")
    assert not is_question("It closed;", "en")
