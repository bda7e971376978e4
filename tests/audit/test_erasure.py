from pathlib import Path

from django.db import connection, transaction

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
    if connection.vendor == "sqlite":
        assert SECRET.encode() not in database_files()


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
