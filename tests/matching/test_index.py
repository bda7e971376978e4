import numpy as np
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from verification.engine.matching.fact_checks import FactCheck, claim_terms, plain
from verification.engine.matching.index import Index, pack

WORDS = ["bridge", "mayor", "wolf", "lemon", "harbour", "tax"]


class SeededEncoders:
    def embed(self, texts):
        vectors = [np.random.default_rng(list(text.encode())).normal(size=384) for text in texts]
        return np.array([vector / np.linalg.norm(vector) for vector in vectors], dtype=np.float32)


def packed(claims):
    return pack([FactCheck(claim=claim, language="en") for claim in claims], SeededEncoders())


@hypothesis_settings(max_examples=10)
@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1).map(" ".join), min_size=2), st.data())
def test_an_extended_index_answers_as_one_built_at_once(claims, data):
    cut = data.draw(st.integers(1, len(claims) - 1))
    ids, rows = range(len(claims)), packed(claims)
    extended = Index(ids[cut:], rows[cut:], Index(ids[:cut], rows[:cut]))
    question = ["mayor", "tax"], SeededEncoders().embed(["x"])[0]
    assert extended.shortlist(*question) == Index(ids, rows).shortlist(*question)


def test_words_or_meaning_alone_earn_a_place():
    claims = [*(f"harbour {number}" for number in range(300)), "wolf lemon", "tax"]
    index = Index(range(len(claims)), packed(claims))
    found = dict(index.shortlist(["wolf", "lemon"], SeededEncoders().embed(["tax"])[0]))
    assert 300 in found
    assert found[301] > 0.999


def test_a_post_is_read_as_a_sentence():
    post = "Chaos at #FyreFestival, says @USAgency_News https://t.co/x"
    assert plain(post) == "Chaos at Fyre Festival, says US Agency News"


def test_words_are_joined_and_split_as_the_fact_checks_write_them():
    frequency = {"bed": 5, "bug": 5, "wildfir": 5}
    terms = claim_terms("bedbugs and a wild fire", "en", lambda term: frequency.get(term, 0))
    assert {"bed", "bug", "wildfir"} <= set(terms)
