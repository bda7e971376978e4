"""The two storages are one to the rest of the code."""

import io
import os

import pytest
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from factcheck.storage import DatabaseStorage, FolderStorage


@pytest.fixture(params=[FolderStorage, DatabaseStorage])
def storage(request, db, monkeypatch):
    monkeypatch.setattr("factcheck.storage.PART_SIZE", 4)
    return request.param()


@given(body=st.binary(max_size=17), upload=st.booleans())
def test_a_save_replaces_what_was_there(storage, body, upload):
    content = SimpleUploadedFile("any", body) if upload else ContentFile(body)
    assert storage.save("a/b.bin", content) == "a/b.bin"
    with storage.open("a/b.bin") as file:
        assert file.read() == body
    assert storage.size("a/b.bin") == len(body)


def test_a_save_that_fails_leaves_the_old_file(storage):
    class Failing(io.BytesIO):
        def read(self, size=-1):
            if self.tell():
                raise OSError("the disk is full")
            return super().read(size)

    storage.save("file", ContentFile(b"old"))
    with pytest.raises(OSError, match="full"):
        storage.save("file", File(Failing(b"new and longer")))
    with storage.open("file") as file:
        assert (file.read(), storage.listdir("")) == (b"old", ([], ["file"]))


def test_listing_and_deleting(storage):
    for name in ("a/one", "a/b/c/two", "ab/three"):
        storage.save(name, ContentFile(b"many parts"))
    assert storage.listdir("a") == (["b"], ["one"])
    assert sorted(storage.listdir("")[0]) == ["a", "ab"]
    storage.delete("a/one")
    assert not storage.exists("a/one")
    with pytest.raises(FileNotFoundError):
        storage.open("a/one")


@given(st.dictionaries(st.sampled_from(["a/x", "a/y", "b/x", "b/y", "z"]), st.binary(max_size=9)))
def test_many_at_once_is_the_same_as_one_by_one(storage, contents):
    for name in ("a/x", "a/y", "b/x", "b/y", "z"):
        storage.delete(name)
    storage.add_many(contents)
    storage.add_many(dict.fromkeys(contents, b"a longer one that comes too late"))
    asked = ["a/x", "b/y", "z"]
    assert storage.read_many(asked) == {name: contents[name] for name in asked if name in contents}
    for name, content in contents.items():
        with storage.open(name) as file:
            assert file.read() == content


def test_only_abandoned_drafts_are_discarded(tmp_path):
    for name in (".draft-old", ".draft-new", "old"):
        (tmp_path / name).touch()
        if "old" in name:
            os.utime(tmp_path / name, (0, 0))
    FolderStorage(tmp_path).discard_drafts()
    assert sorted(path.name for path in tmp_path.iterdir()) == [".draft-new", "old"]
