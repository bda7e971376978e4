import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from factcheck import backups
from verification.audit import snapshots
from verification.audit.erasure import erase, finish_erasures
from verification.audit.integrity import verify_trail
from verification.audit.models import Payload
from verification.audit.trail import record

SECRET = "zyxwvutsrq"


def database_files():
    name = Path(connection.settings_dict["NAME"])
    return b"".join(path.read_bytes() for path in name.parent.glob(f"{name.name}*"))


def test_erased_text_is_nowhere_in_the_database_files(transactional_db, admin):
    entries = [
        record("note.added", actor=admin, payload={"note": f"{word} " * length}).number
        for length in (3, 40, 5000)
        for word in (SECRET, "harmless")
    ]
    if connection.vendor == "sqlite":
        assert SECRET.encode() in database_files()
    erase(actor=admin, reason="a source asked", entries=entries[::2])
    assert not Payload.objects.filter(text__contains=SECRET).exists()
    assert verify_trail().faults == []
    finish_erasures()
    if connection.vendor == "sqlite":
        assert SECRET.encode() not in database_files()


def rewrites(step):
    with CaptureQueriesContext(connection) as queries:
        step()
    return sum("VACUUM" in query["sql"] for query in queries)


def test_only_an_idle_worker_rewrites_the_database(transactional_db, admin, monkeypatch):
    assert rewrites(lambda: [erase(actor=admin, reason="asked") for _ in range(2)]) == 0
    with monkeypatch.context() as large_desk:
        large_desk.setattr("verification.audit.remains._BYTES_AN_IDLE_SECOND", 100)
        assert rewrites(finish_erasures) == 0
    assert rewrites(finish_erasures) == (connection.vendor == "sqlite")
    assert rewrites(finish_erasures) == 0


def test_a_large_database_is_rewritten_only_on_request(transactional_db, admin, monkeypatch):
    monkeypatch.setattr("verification.audit.remains._LARGEST_REWRITTEN_UNASKED", 100)
    entry = record("note.added", actor=admin, payload={"note": f"{SECRET} " * 5000})
    erase(actor=admin, reason="asked", entries=[entry.number])
    assert rewrites(finish_erasures) == 0
    assert connection.vendor != "sqlite" or SECRET.encode() not in database_files()
    assert rewrites(lambda: call_command("audit", "compact")) == 1


def backed_up(path):
    """Which snapshots the file holds, and which its rows say were erased."""
    with ZipFile(path) as archive:
        rows = map(json.loads, archive.read(backups.ROWS).splitlines())
        erased = {row["pk"] for row in rows if row["model"] == "audit.erasedsnapshot"}
        return {Path(name).stem for name in archive.namelist() if ".zst" in name}, erased


def test_an_erasure_during_a_backup_leaves_both_whole(
    transactional_db, admin, monkeypatch, tmp_path
):
    digest, stored_names = snapshots.keep(b"a page"), backups._stored_names
    record("page.read", actor=None, facts={"snapshots": [digest]})

    def erase_in_a_request():
        erase(actor=admin, reason="court order", snapshots=[digest])
        connection.close()

    def between_rows_and_files(folder):
        if not folder:
            with ThreadPoolExecutor() as pool:
                pool.submit(erase_in_a_request).result()
        return stored_names(folder)

    monkeypatch.setattr(backups, "_stored_names", between_rows_and_files)
    backups.write_backup(tmp_path / "backup.zip")
    assert backed_up(tmp_path / "backup.zip") == ({digest}, set())
    assert (snapshots.load(digest), verify_trail().faults) == (None, [])


def test_a_backup_leaves_out_what_is_erased_and_not_removed_yet(
    transactional_db, admin, monkeypatch, tmp_path
):
    digest = snapshots.keep(b"a page")
    with monkeypatch.context() as crash:
        crash.setattr(transaction, "on_commit", lambda *step, **options: None)
        erase(actor=admin, reason="court order", snapshots=[digest])
    backups.write_backup(tmp_path / "backup.zip")
    assert backed_up(tmp_path / "backup.zip") == (set(), {digest})


def test_an_erasure_that_is_rolled_back_loses_nothing(transactional_db, admin):
    digest = snapshots.keep(b"a page")
    with transaction.atomic():
        erase(actor=admin, reason="a mistake", snapshots=[digest])
        transaction.set_rollback(True)
    assert snapshots.load(digest) == b"a page"


def test_an_erasure_cut_short_by_a_crash_is_finished_later(admin):
    digest = snapshots.keep(b"a page")
    erase(actor=admin, reason="court order", snapshots=[digest])  # never gets to its clean-up
    assert "still stored" in verify_trail().faults[-1]
    finish_erasures()
    assert snapshots.load(digest) is None
