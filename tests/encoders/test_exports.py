"""Each export is held to the outputs of the original model, run by its own library."""

import numpy as np
import pytest
from scipy.special import softmax
from tokenizers import Tokenizer

from verification.engine.encoders.inference import Encoders
from verification.engine.encoders.pretrained import EMBEDDING, READERS, RELEVANCE
from verification.engine.encoders.store import download

LONG = "The council met on Tuesday and heard from residents about the harbour works. " * 30
PAIRS = [
    ("The bridge opened in 2019 and is 1,250 metres long.", "The bridge has opened."),
    ("Police said that cycling remains legal everywhere.", "Cycling has been banned."),
    ("افتتحت وزارة الصحة مستشفى جديدا يوم الاثنين.", "استقال مدير المستشفى"),
    ("مرکزی بینک نے کہا ہے کہ نوٹ بند نہیں کیا گیا۔", "حکومت نے نوٹ بند کر دیا ہے"),
    ("El puente se inauguró en 2019.", "The bridge opened in 2019."),
    ("Το συμβούλιο ενέκρινε το νέο λιμάνι.", "Το συμβούλιο απέρριψε το νέο λιμάνι."),
    (f"The harbour has closed. {LONG}", "The harbour is closed."),
]


@pytest.fixture(scope="module")
def encoders(tools):
    return tools.encoders


def original(source, inputs):
    import torch  # here, or every process would take seconds to import them while it collects
    from transformers import AutoModel, AutoModelForSequenceClassification

    kind = AutoModel if source is EMBEDDING else AutoModelForSequenceClassification
    folder = download(source)
    tokeniser = Tokenizer.from_file(
        str(download(source.vocabulary_of or source) / "tokenizer.json")
    )
    tokeniser.no_padding()
    tokeniser.enable_truncation(source.max_tokens)
    model = kind.from_pretrained(folder, dtype=torch.float32).eval()
    with torch.inference_mode():
        return [
            model(torch.tensor([tokeniser.encode(*given).ids]))[0][0].numpy() for given in inputs
        ]


@pytest.mark.slow
@pytest.mark.parametrize("reader", READERS, ids=lambda reader: reader.name)
def test_a_reader_matches_the_original(encoders, reader):
    pairs = [pair for pair in PAIRS if "english" not in reader.name or pair[1].isascii()]
    logits = np.array(original(reader, pairs))
    expected = softmax(logits[:, reader.sides], axis=1)
    found = softmax(encoders.entailment(reader, pairs), axis=1)
    assert found[:2].argmax(axis=1).tolist() == [0, 1]  # supports, refutes
    # Rounding to seven bits can tip a pair on which the original is torn between two answers.
    decided = expected.max(axis=1) > 0.7
    assert decided.sum() >= len(pairs) - 1
    assert np.abs(found - expected)[decided].max() < 0.1


@pytest.mark.slow
def test_relevance_matches_the_original(encoders):
    pairs = [(claim, text) for text, claim in PAIRS]
    expected = np.ravel(original(RELEVANCE, pairs))
    found = encoders.relevance(pairs)
    assert np.abs(found - expected).mean() < 0.35  # the logits span about twenty
    assert np.corrcoef(found, expected)[0, 1] > 0.99


@pytest.mark.slow
def test_embeddings_match_the_original(encoders):
    texts = [text for text, _ in PAIRS]
    means = np.array([t.mean(axis=0) for t in original(EMBEDDING, [[t] for t in texts])])
    expected = means / np.linalg.norm(means, axis=1, keepdims=True)
    assert (encoders.embed(texts) * expected).sum(axis=1).min() > 0.99


def test_an_output_does_not_depend_on_its_batch(encoders):
    assert encoders.relevance(PAIRS)[2] == encoders.relevance(PAIRS[2:3])[0]


def test_an_input_that_is_under_way_is_not_worked_out_again(encoders, monkeypatch):
    done, infer = [], encoders._infer
    monkeypatch.setattr(encoders, "_infer", lambda *given: done.append(given) or infer(*given))
    pairs = [(f"{number} bridges were shut", LONG) for number in range(6)]
    encoders.start_relevance(pairs[:4])
    assert np.isfinite(encoders.relevance(pairs + pairs)).all()
    assert len(done) == len(pairs)


def test_the_cache_returns_what_was_computed_without_loading_a_model(tmp_path, monkeypatch):
    computed = Encoders(tmp_path / "cache").embed(["one", "two", "one"])
    monkeypatch.setattr(Encoders, "_part", None)
    assert np.array_equal(Encoders(tmp_path / "cache").embed(["two", "one"]), computed[1:])
