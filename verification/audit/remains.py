"""When stored files may be removed, and how SQLite's files are cleared of deleted text."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone
from filelock import FileLock, Timeout

from verification.audit.models import Entry

# A rewrite holds up every writer, so it waits until the desk has been idle for several times as
# long as it will take: a second for each of this many bytes.
_BYTES_AN_IDLE_SECOND = 5_000_000


def backup_lock() -> FileLock:
    """Held by a backup, whose rows are of one moment and must find their files afterwards."""
    return FileLock(settings.HOME / "backup.lock")


@contextmanager
def unless_backing_up() -> Iterator[bool]:
    """Whether files may go now. PostgreSQL holds its files in rows, so there they always may."""
    with ExitStack() as held:
        try:
            if connection.vendor == "sqlite":
                held.enter_context(backup_lock().acquire(blocking=False))
        except Timeout:
            yield False
        else:
            yield True


def rewrite_database() -> bool:
    """Whether nothing more is to be done. On PostgreSQL that is the operator's task."""
    if connection.vendor != "sqlite":
        return True
    database = Path(connection.settings_dict["NAME"])
    size = database.stat().st_size
    has_room = shutil.disk_usage(database.parent).free > 2 * size  # for a copy and its log
    if connection.in_atomic_block or not (has_room and _is_idle(size)):
        return False
    with unless_backing_up() as may_rewrite:
        return may_rewrite and _rewrite()


def _is_idle(size: int) -> bool:
    wait, now = timedelta(seconds=size // _BYTES_AN_IDLE_SECOND), timezone.now()
    return not Entry.objects.filter(at__range=(now - wait, now)).exists()


def _rewrite() -> bool:
    with connection.cursor() as cursor:
        # A full-text index only marks words as deleted until its segments are merged.
        cursor.execute("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL%USING fts5%'")
        for (name,) in cursor.fetchall():
            cursor.execute(f"""INSERT INTO "{name}"("{name}") VALUES ('optimize')""")
        # secure_delete misses the copies that are left behind when a page is split.
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        blocked, _pages, _copied = cursor.fetchone()
    return not blocked
