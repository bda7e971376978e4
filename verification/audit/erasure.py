"""Erase text for legal reasons. The trail records each erasure and stays whole."""

from collections.abc import Iterable
from uuid import UUID

from django.core.files.storage import default_storage
from django.db import connection, transaction

from verification.accounts.models import User
from verification.audit.models import Entry, ErasedSnapshot, Payload
from verification.audit.snapshots import file_name
from verification.audit.trail import record

ERASED = "text.erased"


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
    transaction.on_commit(lambda: _clear_remains(digests))
    return record(
        ERASED,
        actor=actor,
        check_id=check_id,
        facts={"snapshots": digests, "entries": numbers},
        payload={"reason": reason},
    )


def finish_erasures() -> None:
    """Remove the snapshots of any erasure whose process died just after its commit."""
    erased = [d for entry in Entry.objects.filter(action=ERASED) for d in entry.snapshots]
    if left := [digest for digest in erased if default_storage.exists(file_name(digest))]:
        _clear_remains(left)


def _clear_remains(digests: list[str]) -> None:
    for digest in digests:
        default_storage.delete(file_name(digest))
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        # A full-text index only marks words as deleted until its segments are merged.
        cursor.execute("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL%USING fts5%'")
        for (name,) in cursor.fetchall():
            cursor.execute(f'INSERT INTO "{name}"("{name}") VALUES (\'optimize\')')
        # secure_delete misses the copies that are left behind when a page is split.
        if not connection.in_atomic_block:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
