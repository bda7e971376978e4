"""Erase the words that the trail holds. It records each erasure, and stays whole."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any
from uuid import UUID, uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from verification.accounts.models import User
from verification.audit.erased_marks import bar
from verification.audit.hashes import sign_entry
from verification.audit.models import Payload, TrailEntry
from verification.audit.remains import clear_database, unless_backing_up
from verification.audit.snapshots import file_name
from verification.audit.trail import record

ERASED = "text.erased"
CHECK_DELETED, EVIDENCE_DELETED = "check.deleted", "evidence.deleted"
ERASING = (ERASED, CHECK_DELETED, EVIDENCE_DELETED)  # each lists the entries whose payloads went
REMINDERS = "erasing"  # a folder with a file for each erasure whose remains are not cleared yet


@transaction.atomic
def erase(
    *,
    actor: User,
    reason: str = "",
    action: str = ERASED,
    check_id: UUID | str | None = None,
    snapshots: Iterable[str] = (),
    entries: Iterable[int] = (),
    facts: Mapping[str, Any] | None = None,
) -> TrailEntry:
    """Erase the payloads of these entries, and these snapshots, which are never stored again.

    Call it in the transaction that removes the other copies of the text. A worker then clears the
    database's own files of all that was removed.
    """
    digests, numbers = sorted(set(snapshots)), sorted(set(entries))
    bar(digests)
    Payload.objects.filter(entry__in=numbers).delete()
    entry = record(
        action,
        actor=actor,
        check_id=check_id,
        facts={**(facts or {}), "snapshots": digests, "entries": numbers},
        payload={"reason": reason} if reason else None,
    )
    default_storage.save(f"{REMINDERS}/{uuid4()}", ContentFile(b""))
    if digests:
        transaction.on_commit(lambda: _remove_files([entry]), robust=True)
    return entry


def finish_erasures() -> None:
    """Clear the database's files, and what a crash or a backup kept an erasure from removing."""
    with suppress(FileNotFoundError):
        if not (names := default_storage.listdir(REMINDERS)[1]):
            return
        with transaction.atomic():  # on SQLite, it waits for an erasure that is not committed yet
            erasures = list(TrailEntry.objects.filter(action=ERASED))
        if _remove_files(erasures) and clear_database():
            for name in names:
                default_storage.delete(f"{REMINDERS}/{name}")


def remove_erased_files() -> None:
    _remove_files(TrailEntry.objects.filter(action=ERASED))


def _remove_files(erasures: Iterable[TrailEntry]) -> bool:
    with unless_backing_up() as may_remove:
        for entry in erasures if may_remove else ():
            # A forged entry must not get a snapshot destroyed.
            for digest in entry.snapshots if entry.signature == sign_entry(entry.text) else ():
                default_storage.delete(file_name(digest))
        return may_remove
