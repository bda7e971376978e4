"""Erase text for legal reasons. The trail records each erasure and stays whole."""

from collections.abc import Iterable
from contextlib import suppress
from uuid import UUID, uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection, transaction

from verification.accounts.models import User
from verification.audit.hashes import sign_entry
from verification.audit.models import Entry, ErasedSnapshot, Payload
from verification.audit.snapshots import file_name
from verification.audit.trail import record

ERASED = "text.erased"
REMINDERS = "erasing"  # a folder with a file for each erasure whose remains are not cleared yet


@transaction.atomic
def erase(
    *,
    actor: User,
    reason: str,
    check_id: UUID | str | None = None,
    snapshots: Iterable[str] = (),
    entries: Iterable[int] = (),
) -> Entry:
    """Erase these snapshots, and the payloads of these entries.

    Call it in the transaction that removes the other copies of the text. After the commit the
    database's own files are cleared of all that was removed.
    """
    digests, numbers = sorted(set(snapshots)), sorted(set(entries))
    ErasedSnapshot.objects.bulk_create(map(ErasedSnapshot, digests), ignore_conflicts=True)
    Payload.objects.filter(entry__in=numbers).delete()
    reminder = default_storage.save(f"{REMINDERS}/{uuid4()}", ContentFile(b""))
    transaction.on_commit(lambda: _clear_remains([reminder]), robust=True)
    return record(
        ERASED,
        actor=actor,
        check_id=check_id,
        facts={"snapshots": digests, "entries": numbers},
        payload={"reason": reason},
    )


def finish_erasures() -> None:
    """Clear what a crash, a full disk or a long reader kept an erasure from clearing."""
    with suppress(FileNotFoundError):
        if names := default_storage.listdir(REMINDERS)[1]:
            _clear_remains([f"{REMINDERS}/{name}" for name in names])


def _clear_remains(reminders: list[str]) -> None:
    for entry in Entry.objects.filter(action=ERASED):
        # A forged entry must not get a snapshot destroyed.
        for digest in entry.snapshots if entry.signature == sign_entry(entry.text) else ():
            default_storage.delete(file_name(digest))
    if connection.vendor != "sqlite" or _rewrite_database():
        for reminder in reminders:
            default_storage.delete(reminder)


def _rewrite_database() -> bool:
    """Whether SQLite's files are now free of all deleted text."""
    with connection.cursor() as cursor:
        # A full-text index only marks words as deleted until its segments are merged.
        cursor.execute("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL%USING fts5%'")
        for (name,) in cursor.fetchall():
            cursor.execute(f"""INSERT INTO "{name}"("{name}") VALUES ('optimize')""")
        if connection.in_atomic_block:
            return False
        # secure_delete misses the copies that are left behind when a page is split.
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        blocked, _pages, _copied = cursor.fetchone()
    return not blocked
