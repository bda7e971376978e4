from functools import cache

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.checks.conftest import browser, erase, provider, web, work  # noqa: F401 (fixtures)
from tests.images.language_packs import need_tesseract
from verification.checks.models import Check
from verification.checks.run.page_reader import shared_reader

_read_once = cache(lambda read, body, kind: read(body, kind))


@pytest.fixture(autouse=True)
def tesseract():
    need_tesseract()


@pytest.fixture
def upload(api_of, journalist, work, monkeypatch):  # noqa: F811
    """`upload(body)` is the finished check of a file. Each file is read once for all tests."""
    reader = shared_reader()
    read = reader.read_document
    monkeypatch.setattr(reader, "read_document", lambda *given: _read_once(read, *given))

    def upload(body, name="shot.png", user=journalist, **fields):
        reply = api_of(user).post("/api/checks", {"file": SimpleUploadedFile(name, body), **fields})
        assert reply.status_code == 202, reply.text
        work()
        return Check.objects.get(pk=reply.json()["id"])

    return upload


@pytest.fixture
def shown(api_of, journalist):
    return lambda check, user=journalist: api_of(user).get(f"/api/checks/{check.pk}").json()


@pytest.fixture
def post(api_of, journalist, work):  # noqa: F811
    """`post(check, path, **body)` calls the API, and lets the worker finish."""

    def post(check, path, **body):
        reply = api_of(journalist).post(f"/api/checks/{check.pk}/{path}", body, "application/json")
        assert reply.status_code in (200, 202), reply.text
        work()

    return post
