import json
import stat
from zipfile import ZipFile

import pytest

from tests.installation import Installation
from tests.survival.conftest import CLAIM, Script

pytestmark = pytest.mark.slow
ERASE_BETWEEN_ROWS_AND_FILES = """
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from factcheck import backups
from verification.accounts.models import User
from verification.checks.models import StoredPage
from verification.review.erasure import erase_page
page, admin, stored_names = StoredPage.objects.first(), User.objects.get(), backups._stored_names
def erase_first(folder):
    if not folder:
        ThreadPoolExecutor().submit(erase_page, page, admin, "A court order.").result()
    return stored_names(folder)
backups._stored_names = erase_first
backups.write_backup(Path("during.zip"))
"""


def contents(backup):
    with ZipFile(backup) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    rows = [json.loads(line) for line in files.pop("rows.jsonl").splitlines()]
    return {(row["model"], row["pk"]): row["fields"] for row in rows}, files


@pytest.mark.parametrize(
    ("desk", "to_services"),
    [
        ("sqlite", False),
        pytest.param("sqlite", True, marks=pytest.mark.services),
        pytest.param("services", False, marks=pytest.mark.services),
    ],
    indirect=["desk"],
)
def test_a_backup_of_a_running_desk_restores_everything(desk, script, web, tmp_path, to_services):
    document = tmp_path / "minutes.txt"
    document.write_text(f"Minutes of the water board\n\n{CLAIM} Ζήτω. یہ درست ہے۔")
    desk.run("library", "add", document)
    desk.serve()
    result = script.finish(script.submit())
    first, second = tmp_path / "first.zip", tmp_path / "second.zip"
    desk.run("backup", first)
    assert stat.S_IMODE(first.stat().st_mode) == 0o600

    with Installation(tmp_path / "restored", web, on_services=to_services) as restored:
        assert "The trail is whole" in restored.run("restore", first).stdout
        restored.run("backup", second)
        assert contents(second) == contents(first)
        assert "data of its own" in restored.run("restore", first, check=False).stderr

        restored.serve()
        script.desk = restored
        assert script.read(result["id"]) == result
        again = Script(restored).finish(script.submit())
        assert len(again["claims"][0]["pages"]) == len(result["claims"][0]["pages"]) == 3
        restored.run("audit", "replay", result["id"])
        restored.run("audit", "verify")


@pytest.mark.parametrize("desk", ["sqlite"], indirect=True)
def test_a_damaged_backup_or_another_key_restores_nothing(desk, script, tmp_path):
    backup, damaged = tmp_path / "backup.zip", tmp_path / "damaged.zip"
    desk.run("backup", backup)
    damaged.write_bytes(backup.read_bytes()[:-200])

    keyed = Installation(tmp_path / "keyed", SECRET_KEY="a key that signed none of this trail")
    assert "another key" in keyed.run("restore", backup, check=False).stderr
    fresh = Installation(tmp_path / "fresh")
    assert "is damaged" in fresh.run("restore", damaged, check=False).stderr
    fresh.run("restore", backup)


def test_a_backup_that_an_erasure_overtakes_restores_whole(desk, tmp_path):
    desk.token(role="admin")
    check_id = json.loads(desk.run("verify", "--json", CLAIM).stdout)["id"]
    desk.shell(ERASE_BETWEEN_ROWS_AND_FILES)
    assert [check_id, "text.erased"] in desk.entries()
    desk.run("audit", "verify")
    restored = Installation(tmp_path / "restored")
    assert "The trail is whole" in restored.run("restore", tmp_path / "during.zip").stdout
    assert [check_id, "text.erased"] not in restored.entries()
