"""What Cite quotes of the highlighted sentences. All are invented."""

import pytest

from verification.engine.claims.claim import Claim
from verification.engine.evidence.findings import Passage, PassageLabel, Stance
from verification.review.quoting import to_the_point

CLAIM = "The Verrow bridge cost 120 million crowns."
COST = "The Verrow bridge cost 88 million crowns."


def quoted(text, claim=CLAIM):
    passage = Passage(0, len(text), text, PassageLabel.USEFUL, 1)
    return " ".join(text[a:b] for a, b in to_the_point([passage], Claim(claim, "en")))


def test_a_sentence_about_something_else_is_left_out():
    assert quoted(f"The ferry cost 4 million crowns. {COST} Tolls rose by 5%.") == COST


@pytest.mark.parametrize(
    "text",
    [
        f"{CLAIM} That is false.",
        "Viral posts put the Verrow bridge at 120 million crowns. The audit has 88.",
        "The mayor said the Verrow bridge cost 120 million crowns. The audit has 88.",
        "Did the Verrow bridge cost 120 million crowns? Auditors counted 88.",
        "Osmere has a copy. That Verrow bridge cost 88 million crowns.",
        f"{COST} With its ramps, the Verrow bridge cost 97 million crowns.",
        "El puente de Verrow se abrió en mayo. Costó 88 millones.",
        f"{CLAIM} Auditors later put the sum at 88 million.",
        f"{COST} That is before tax.",
    ],
)
def test_nothing_is_cut_that_the_sense_may_need(text):
    assert quoted(text) == text


def test_each_part_of_a_claim_keeps_its_sentence():
    text = f"{COST} Queen Ida opened it in 1998."
    assert quoted(text, f"{COST[:-1]} and was opened by Queen Ida in 1998.") == text


def test_a_passage_that_takes_a_side_is_never_left_out():
    against = Passage(0, 23, "The final bill was less.", PassageLabel.USEFUL, 1, Stance.REFUTES)
    echo = Passage(30, 30 + len(CLAIM), CLAIM, PassageLabel.USEFUL, 1)
    assert len(to_the_point([against, echo], Claim(CLAIM, "en"))) == 2
