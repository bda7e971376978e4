"""The data folder, the backup and a model file of each release open whole. See make_desk.py."""

import json
import sys
import tarfile
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.installation import ROOT, Installation, wait_for

HERE = Path(__file__).parent
AS_IT_WAS = """
import json, zipfile
from factcheck.old_backups import load_as_it_was
from django.core.management import call_command
call_command("migrate", "factcheck")
manifest = json.loads(zipfile.ZipFile({backup!r}).read("manifest.json"))
load_as_it_was({backup!r}, manifest["migrations"])
"""
STATUSES = """
from django.apps import apps
for name in ("checks.Check", "flags.Assessment", "library.Import", "console.ModelJob"):
    print(*apps.get_model(name).objects.values_list("status", flat=True))
"""
CORRECT_THE_DRAFT = """
from verification.accounts.models import User
from verification.checks.edit.additions import add_note
ana = User.objects.get(username="ana")
draft = ana.checks.get(state="draft", version=1)
add_note(ana, draft.pk, draft.claims.get().pk, title="A visit", text="The reservoir is full.")
"""
ERASE_ALL_PAGES = """
from tests.checks.test_erasure import everything_stored
from verification.accounts.models import User
from verification.checks.models import StoredPage
from verification.checks.store.page_rows import load_articles
from verification.review.erasure import erase_page
pages = list(StoredPage.objects.exclude(claim=None).filter(erased=False).exclude(url=""))
words = [page.url for page in pages] + [each.text[-60:] for each in load_articles(pages).values()]
print(sum(text.lower() in everything_stored() for text in words))
for page in pages:
    page.refresh_from_db()
    page.erased or erase_page(page, User.objects.filter(role="admin")[0], "A court order.")
print([text for text in words if text.lower() in everything_stored()])
"""


@pytest.fixture(params=["b1697de", "cdfb83c"])
def released(request, tmp_path):
    with tarfile.open(HERE / f"{request.param}.tar.xz") as archive:
        archive.extractall(tmp_path / "released", filter="data")
    return tmp_path / "released"


@pytest.fixture(
    params=[
        "folder",
        pytest.param("backup", marks=pytest.mark.slow),
        pytest.param("postgresql", marks=pytest.mark.services),
        pytest.param("backup on postgresql", marks=pytest.mark.services),
    ]
)
def desk(request, released, tmp_path):
    """The released desk under today's code: upgraded in place or restored, on either database."""
    folder = released if request.param == "folder" else tmp_path / "other"
    with Installation(folder, on_services="postgresql" in request.param) as desk:
        if "backup" in request.param:
            desk.run("restore", released / "backup.zip")
        elif request.param == "postgresql":
            desk.settings["SECRET_KEY"] = (released / "home" / "secret.key").read_text()
            desk.shell(AS_IT_WAS.format(backup=str(released / "backup.zip")))
        assert "The trail is whole" in desk.run("audit", "verify").stdout
        yield desk


def losses(then, now, place=""):
    """What has gone or changed. Later versions may add fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then:
            yield from losses(then[key], now.get(key, "nothing"), f"{place} {key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for number, pair in enumerate(zip(then, now, strict=True)):
            yield from losses(*pair, f"{place} {number}")
    elif then != now:
        yield f"{place}: {then} is now {now}"


def without_byline(shown):
    """Whoever is named for a pasted draft is as confidential as its text."""
    if not isinstance(shown, dict):
        return shown
    named = ("Ana Ostrander", {"@type": "Person", "name": "Ana Ostrander"})
    return {key: without_byline(value) for key, value in shown.items() if value not in named}


def test_the_screens_api_and_exports_show_what_they_did(desk, released):
    desk.command = [sys.executable, HERE / "look.py"]
    asked, search = json.loads((released / "asked.json").read_text()), "/api/checks?q=Ostrander"
    asked["paths"]["bo"].append(search)
    now = json.loads(desk.run(stdin=json.dumps(asked)).stdout)
    assert now.pop(f"bo {search}")["json"]["count"] == 0  # the byline of a draft
    then = json.loads((released / "seen.json").read_text())
    # The desk's own stance model read with an earlier reader. It stays listed, and is not active.
    [own] = then["ada /admin/models/"]["phrases"]
    assert own not in now["ada /admin/models/"]["phrases"]
    assert own in now["ada /admin/models/stance/"]["phrases"]
    then["ada /admin/models/"]["phrases"] = []
    for place in then:
        if place.startswith("bo ") and then[place]["json"]:
            then[place]["json"] = without_byline(then[place]["json"])
    for place, shown in now.items():
        if place.startswith("bo "):  # a colleague
            assert "in confidence" not in json.dumps(shown), place
        shown["phrases"] = [text for text in shown["phrases"] if text in then[place]["phrases"]]
    assert not (lost := list(losses(then, now))), "\n".join(lost)


def test_a_backup_from_a_later_version_is_refused(released, tmp_path):
    with ZipFile(released / "backup.zip") as archive:
        manifest = json.loads(archive.read("manifest.json"))
    manifest["migrations"].append("checks.9999_later")
    with ZipFile(tmp_path / "later.zip", "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest))
        archive.writestr("rows.jsonl", "")
    refused = Installation(tmp_path / "new").run("restore", tmp_path / "later.zip", check=False)
    assert "Upgrade, then restore it" in refused.stderr


@pytest.mark.slow
def test_work_that_was_under_way_is_finished_and_a_draft_can_be_changed(desk):
    desk.shell(CORRECT_THE_DRAFT)
    desk.start("worker")
    wait_for(lambda: not {"queued", "running"} & {*desk.shell(STATUSES).split()}, 600, pause=3)
    assert set(desk.shell(STATUSES).split()) == {"done"}
    desk.run("audit", "verify")


@pytest.mark.slow
def test_its_pages_can_be_erased(desk):
    before, after = desk.shell(
        f"import sys; sys.path.append({str(ROOT)!r})\n{ERASE_ALL_PAGES}"
    ).splitlines()
    assert (int(before) > 0, after) == (True, "[]")
    desk.run("audit", "verify")


@pytest.mark.slow
def test_a_model_file_for_earlier_readers_opens_whole_and_is_never_run(released, tmp_path):
    desk, records = Installation(tmp_path / "new"), tmp_path / "records.jsonl"
    records.write_text(json.dumps({"claim": "Mill 40 is open.", "text": "Mill 40 is shut."}))
    model = desk.run("models", "import", released / "trained.model").stdout.strip()
    desk.run("models", "export", model, tmp_path / "again.model")
    assert (tmp_path / "again.model").read_bytes() == (released / "trained.model").read_bytes()
    refused = desk.run("predict", "stance", records, "--model", model, check=False)
    assert "Train a new one" in refused.stderr
