import json
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from unittest.mock import Mock

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from tests.library.conftest import work
from verification.jobs import retries
from verification.jobs.leases import JobLease
from verification.jobs.models import LEASE
from verification.library import imports
from verification.library.importing import importer
from verification.library.models import Entry, Fingerprint, Import
from verification.library.site_ratings import rate


@pytest.fixture
def job(editor, client_of, monkeypatch):
    """Two uploaded files, each of five fact-checks and a bad row, committed two rows at a time."""
    monkeypatch.setattr(importer, "_BATCH_ROWS", 2)
    files = [
        SimpleUploadedFile(
            f"{name}.jsonl",
            "\n".join(["7", *(json.dumps({"claim": f"{name} {n}"}) for n in range(5))]).encode(),
        )
        for name in ("first", "second")
    ]
    client_of(editor).post("/library/imports/", {"uploads": files})
    client_of(editor).post(Import.objects.get().get_absolute_url())
    return Import.objects.get()


def crash_after(steps):
    return Mock(side_effect=[*[None] * (steps - 1), MemoryError])


def lose_the_worker():
    Import.objects.update(due_at=timezone.now() - 2 * LEASE)
    retries.sweep(Import.objects.all(), imports.fail)


@pytest.mark.parametrize("steps", [1, 2, 4, 5, 7])
def test_an_interrupted_import_carries_on(job, steps, django_capture_on_commit_callbacks):
    with pytest.raises(MemoryError):
        work(crash_after(steps))
    lose_the_worker()
    with django_capture_on_commit_callbacks(execute=True):
        job = work()
    assert (job.status, job.added, job.known, job.rejected) == ("done", 10, 0, 2)
    assert (Fingerprint.objects.count(), job.faults.count()) == (10, 2)
    assert not default_storage.exists(job.uploads[0][1])


def test_one_that_keeps_crashing_fails(job):
    while JobLease.acquire(Import.objects.all()):
        lose_the_worker()
    job.refresh_from_db()
    assert job.status == "failed"
    assert "interrupted" in str(job.faults.get())


def test_a_cancelled_import_writes_no_more(job, editor, client_of):
    work(lambda *_: client_of(editor).post(f"/library/imports/{job.pk}/cancel/"))
    assert (Import.objects.get().status, Entry.objects.count()) == ("cancelled", 1)


def test_an_import_can_be_undone(job, add, editor, client_of):
    work()
    add("other.txt", "The harbour opened in 1921.")
    client_of(editor).post(f"/library/imports/{job.pk}/undo/")
    assert (Entry.objects.get().title, Fingerprint.objects.count()) == ("other", 0)


@pytest.fixture
def published(tmp_path):
    """The address of a zipped popularity list, on loopback."""
    with zipfile.ZipFile(tmp_path / "top.csv.zip", "w") as archive:
        archive.writestr("top.csv", "1,example.org\r\n2,example.net\r\n")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/top.csv.zip"
        server.shutdown()


def test_a_list_is_downloaded_only_from_a_permitted_network(published, admin, client_of, settings):
    client_of(admin).post("/library/sites/popularity/", {"url": published})
    assert "on a private network" in str(work().faults.get())
    settings.ALLOW_NETWORKS = ["127.0.0.0/8"]
    client_of(admin).post("/library/sites/popularity/", {"url": published})
    assert work().status == "done"
    assert rate(["example.net"])["example.net"].popularity == 2
