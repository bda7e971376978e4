"""A desk with no network runs from a folder of encoders that was prepared elsewhere."""

import io

import huggingface_hub
import pytest
from django.core.management import CommandError, call_command

from verification.engine.encoders.inference import Encoders
from verification.engine.encoders.pretrained import PRETRAINED
from verification.engine.encoders.store import ensure


@pytest.fixture
def prepared(tmp_path, monkeypatch):
    """The prepared encoders. After that the cache is empty, and the hub cannot be reached."""
    folders = [ensure(model) for model in PRETRAINED]

    def unreachable(*args, **options):
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", unreachable)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("FACTCHECK_ENCODERS", str(tmp_path))
    return folders


def test_encoders_run_from_a_copied_folder(prepared, tmp_path):
    for folder in prepared:
        (tmp_path / folder.name).symlink_to(folder)
    call_command("encoders", stdout=(printed := io.StringIO()))
    assert printed.getvalue().strip() == str(tmp_path)
    texts = ["The bridge reopened on Monday.", "Soup needs salt."]
    near, far = Encoders().relevance([("Is the bridge open?", text) for text in texts])
    assert near > far


def test_a_failed_download_names_both_hosts_and_the_way_round(prepared):
    with pytest.raises(CommandError, match=r"huggingface\.co and \*\.hf\.co.*FACTCHECK_ENCODERS"):
        call_command("encoders")
