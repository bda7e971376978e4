import io
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from tests.registry.toy import TASK
from verification.engine.learning import files
from verification.engine.learning.files import write_model
from verification.registry import active, transfers
from verification.registry.models import ModelVersion
from verification.registry.versions import RegistryError


def with_weights(model, weights):
    return write_model(
        replace(model, heads={"main": replace(model.heads["main"], weights=weights)})
    )


def with_pickle(model):
    pickled, packed = io.BytesIO(), io.BytesIO()
    np.save(pickled, np.array([{}], dtype=object))
    with (
        zipfile.ZipFile(io.BytesIO(write_model(model))) as old,
        zipfile.ZipFile(packed, "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, pickled.getvalue() if name.endswith(".npy") else old.read(name))
    return packed.getvalue()


BAD_FILES = {
    "cut short": lambda model: write_model(model)[:-40],
    "a pickle": with_pickle,
    "other features": lambda model: write_model(model.with_card(feature_version=99)),
    "unknown task": lambda model: write_model(model.with_card(task="weather")),
    "unknown group": lambda model: write_model(model.with_card(groups=("weather",))),
    "no head": lambda model: write_model(replace(model, heads={})),
    "wrong shape": lambda model: with_weights(model, np.ones((1, 5))),
    "not numbers": lambda model: with_weights(model, model.heads["main"].weights * np.nan),
}


def test_an_exported_model_is_imported_as_a_candidate(command, base, candidate, tmp_path):
    exported = candidate.pk
    command("models", "export", exported[:8], tmp_path / "ours.model")
    candidate.delete()
    assert command("models", "import", tmp_path / "ours.model") == f"{exported}\n"
    assert ModelVersion.objects.get(pk=exported).source == "imported"
    assert active.active_versions() == {TASK: base.id}


@pytest.mark.parametrize("fault", BAD_FILES)
def test_a_bad_file_is_refused_and_nothing_changes(command, base, file_of, fault):
    with pytest.raises(CommandError, match="model"):
        command("models", "import", file_of(BAD_FILES[fault](base)))
    assert [version.pk for version in ModelVersion.objects.all()] == [base.id]


def test_an_oversized_file_is_refused(ship, base, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 100)
    with pytest.raises(RegistryError, match="at most"):
        transfers.inspect(write_model(base))


@given(place=st.floats(0, 1, exclude_max=True), flip=st.integers(1, 255))
def test_a_damaged_byte_is_refused_or_harmless(ship, base, place, flip):
    content = bytearray(write_model(base))
    content[int(place * len(content))] ^= flip
    try:
        model = transfers.inspect(bytes(content))
    except RegistryError:
        return
    assert write_model(model) == write_model(base)
