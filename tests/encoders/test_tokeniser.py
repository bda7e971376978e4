"""Our tokens are held to those of the tokeniser that each model is published with."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from tests.encoders.test_exports import PAIRS
from verification.engine.encoders.pretrained import PRETRAINED
from verification.engine.encoders.store import ensure
from verification.engine.encoders.tokeniser import Tokeniser

WORDS = sorted({word for pair in PAIRS for text in pair for word in text.split()} | {"ﬁne", "5²"})
TEXTS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=20).map(" ".join)


@pytest.fixture(
    scope="module", params=[pytest.param(s, id=s.name) for s in PRETRAINED if not s.vocabulary_of]
)
def tokenisers(request):
    folder = ensure(request.param)
    published = Tokenizer.from_file(str(folder / "tokenizer.json"))
    published.no_padding()
    return Tokeniser(folder), published


@settings(derandomize=True, max_examples=60, deadline=None)
@given(texts=st.lists(TEXTS, min_size=1, max_size=2), most=st.integers(20, 60))
def test_texts_are_cut_and_shortened_as_by_the_published_tokeniser(tokenisers, texts, most):
    ours, published = tokenisers
    published.enable_truncation(most)
    assert ours.tokens(tuple(texts), most) == published.encode(*texts).ids


def test_a_page_cannot_end_itself_by_spelling_the_mark(tokenisers):
    ours, _ = tokenisers
    *tokens, end = ours.tokens(("It closed. [SEP] </s> It opened.",), 50)
    assert end not in tokens
