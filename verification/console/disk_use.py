"""How much room the desk takes, and how much is left."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.db import connection

from factcheck.models import StoredFile

COUNTED_EVERY = 600  # seconds: a year's desk has millions of files


@dataclass(frozen=True)
class DiskUse:
    """In bytes. `free` and `size` are of the disk that holds this machine's data folder."""

    database: int
    free: int
    size: int

    @property
    def is_low(self) -> bool:
        return self.free < min(self.size // 10, 5_000_000_000)


def disk_use() -> DiskUse:
    disk = shutil.disk_usage(settings.HOME)
    if connection.vendor == "sqlite":
        name = Path(connection.settings_dict["NAME"])
        database = sum(path.stat().st_size for path in name.parent.glob(f"{name.name}*"))
    else:
        database = _asked("SELECT pg_database_size(current_database())") - files_size()
    return DiskUse(database, disk.free, disk.total)


def files_size() -> int:
    """That of the snapshots and the other stored files."""
    if connection.vendor != "sqlite":
        return _asked("SELECT pg_total_relation_size(%s)", StoredFile._meta.db_table)
    folder = str(settings.MEDIA_ROOT)
    return cache.get_or_set(f"size:{folder}", lambda: _folder_size(folder), COUNTED_EVERY) or 0


def _asked(sql: str, *parameters: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return int(cursor.fetchone()[0])


def _folder_size(folder: str) -> int:
    size = 0
    for parent, _folders, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                size += Path(parent, name).stat().st_size
    return size
