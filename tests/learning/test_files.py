import io
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from onnx import TensorProto, helper
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression

from verification.engine.learning import files
from verification.engine.learning.files import ModelFileError, check_graphs, read_model, write_model
from verification.engine.learning.heads import GraphHead, fit_head
from verification.engine.learning.model import Card, Model

CARD = Card(task="stance", recipe="default", groups=("a",), feature_version=1)
ROWS = np.random.default_rng(0).random((60, 3), dtype=np.float32)
LABELS = ["yes" if row[0] > 0.5 else "no" for row in ROWS]
FILE = write_model(Model(CARD, {"main": fit_head(LogisticRegression(), ROWS, LABELS)}))


@pytest.mark.parametrize("estimator", [LogisticRegression(), ExtraTreesClassifier(5)])
def test_a_model_answers_as_its_estimator_did(estimator):
    model = Model(CARD, {"main": fit_head(estimator, ROWS, LABELS)}, {"table": np.arange(3)})
    loaded = read_model(write_model(model))
    check_graphs(loaded)
    found = loaded.probabilities(ROWS, ["no", "yes", "unseen"])
    assert np.allclose(found[:, :2], estimator.predict_proba(ROWS), atol=1e-5)
    assert not found[:, 2].any()
    assert write_model(loaded) == write_model(model)


@given(st.integers(0, len(FILE) - 1), st.integers(1, 255))
def test_a_damaged_file_is_refused_or_unharmed(at, flip):
    damaged = FILE[:at] + bytes([FILE[at] ^ flip]) + FILE[at + 1 :]
    try:
        model = read_model(damaged)
    except ModelFileError:
        return
    assert write_model(model) == FILE


def test_a_pickle_inside_is_never_loaded():
    pickled, packed = io.BytesIO(), io.BytesIO()
    np.save(pickled, np.array([{"an": "object"}]), allow_pickle=True)
    with zipfile.ZipFile(io.BytesIO(FILE)) as original, zipfile.ZipFile(packed, "w") as changed:
        changed.writestr("model.json", original.read("model.json"))
        changed.writestr("heads/main.npy", pickled.getvalue())
    with pytest.raises(ModelFileError):
        read_model(packed.getvalue())


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [("FORMAT", "has format 1"), ("MAX_FILE_BYTES", "at most"), ("MAX_UNPACKED_BYTES", "unpack")],
)
def test_another_format_or_too_large_a_file_is_refused(monkeypatch, setting, complaint):
    monkeypatch.setattr(files, setting, 2)
    with pytest.raises(ModelFileError, match=complaint):
        read_model(FILE)


def test_a_graph_that_points_at_another_file_is_refused():
    tensor = TensorProto(name="w", data_type=TensorProto.FLOAT, data_location=TensorProto.EXTERNAL)
    tensor.external_data.add(key="location", value="elsewhere")
    graph = helper.make_model(helper.make_graph([], "head", [], [], [tensor])).SerializeToString()
    with pytest.raises(ModelFileError, match="more than classify"):
        check_graphs(Model(CARD, {"main": GraphHead(("no", "yes"), graph)}))
