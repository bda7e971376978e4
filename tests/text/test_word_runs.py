from hypothesis import given
from hypothesis import strategies as st

from verification.engine.text.word_runs import shared_part, word_runs

texts = st.lists(st.sampled_from("abcdef"), max_size=30)


@given(texts, st.integers(1, 6))
def test_the_runs_are_the_slices_of_that_length(words, length):
    slices = [tuple(words[at : at + length]) for at in range(len(words) - length + 1)]
    assert list(word_runs(words, length)) == slices


@given(texts, texts, texts)
def test_a_text_is_wholly_shared_with_one_that_quotes_it(before, text, after):
    own, longer = set(word_runs(text)), set(word_runs(before + text + after))
    assert shared_part(own, longer) == shared_part(longer, own) == (1 if own else 0)


def test_a_changed_word_takes_away_the_runs_that_hold_it():
    assert shared_part(set(word_runs("abcdefgh")), set(word_runs("abcdefgX"))) == 0.75
