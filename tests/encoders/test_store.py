"""A desk with no network runs from a folder of encoders that was prepared elsewhere."""

import io

import huggingface_hub
import pytest
from django.core.management import CommandError, call_command

from verification.engine.encoders import pretrained
from verification.engine.encoders.inference import Encoders
from verification.engine.encoders.pretrained import RELEVANCE
from verification.engine.encoders.store import ensure


@pytest.fixture
def prepared(tmp_path, monkeypatch):
    """One prepared encoder. After that the cache is empty, and the hub cannot be reached."""
    folder = ensure(RELEVANCE)

    def unreachable(*args, **options):
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", unreachable)
    monkeypatch.setattr(pretrained, "PRETRAINED", (RELEVANCE,))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("FACTCHECK_ENCODERS", str(tmp_path))
    return folder


def test_encoders_run_from_a_copied_folder(prepared, tmp_path):
    (tmp_path / prepared.name).symlink_to(prepared)
    call_command("encoders", stdout=(printed := io.StringIO()))
    assert printed.getvalue().strip() == str(tmp_path)
    texts = ["The bridge reopened on Monday.", "Soup needs salt."]
    near, far = Encoders().relevance([("Is the bridge open?", text) for text in texts])
    assert near > far


def test_a_failed_download_names_both_hosts_and_the_way_round(prepared):
    with pytest.raises(CommandError, match=r"huggingface\.co and \*\.hf\.co.*FACTCHECK_ENCODERS"):
        call_command("encoders")
