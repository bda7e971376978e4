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

from verification.audit.models import TrailEntry

# A rewrite holds up every writer. A worker makes one only if it is over in a second or two, and
# once the desk has been idle for a second for each of this many bytes.
_LARGEST_REWRITTEN_UNASKED = 100_000_000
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


def worker_rewrites() -> bool:
    """Otherwise traces of deleted text stay until the operator runs `factcheck audit compact`."""
    return connection.vendor == "sqlite" and _size() <= _LARGEST_REWRITTEN_UNASKED


def clear_database() -> bool:
    """Do what is possible without holding up the desk, and say whether all of that is done."""
    if connection.vendor != "sqlite":
        return True
    if connection.in_atomic_block or not _empty_log():
        return False
    return not worker_rewrites() or (_is_idle() and has_room_to_rewrite() and rewrite_database())


def has_room_to_rewrite() -> bool:
    """For a copy of the database, and the log of writing it back."""
    return connection.vendor != "sqlite" or shutil.disk_usage(_file().parent).free > 2 * _size()


def rewrite_database() -> bool:
    """Whether it succeeded. A long reader, such as a backup, keeps the old pages alive."""
    with connection.cursor() as cursor:
        if connection.vendor != "sqlite":
            cursor.execute("VACUUM FULL")
            return True
        # A full-text index only marks words as deleted until its segments are merged.
        cursor.execute("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL%USING fts5%'")
        for (name,) in cursor.fetchall():
            cursor.execute(f"""INSERT INTO "{name}"("{name}") VALUES ('optimize')""")
        # secure_delete misses the copy that a row leaves behind when it moves between pages, and
        # an incremental vacuum frees only whole pages.
        cursor.execute("VACUUM")
    return _empty_log()


def _empty_log() -> bool:
    """Writers wait for as long as this waits for readers, so it soon gives up."""
    with connection.cursor() as cursor:
        (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 250")
        try:
            blocked, _pages, _copied = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {patience}")
    return not blocked


def _is_idle() -> bool:
    wait, now = timedelta(seconds=_size() // _BYTES_AN_IDLE_SECOND), timezone.now()
    return not TrailEntry.objects.filter(at__range=(now - wait, now)).exists()


def _file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _size() -> int:
    return _file().stat().st_size
