"""A backup is one zip file: every row, every stored file, and the key that signs the trail.

Rows are in Django's own JSON Lines form, so a backup of SQLite restores into PostgreSQL.
"""

import io
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, time
from itertools import filterfalse
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core import serializers
from django.core.files.storage import default_storage
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from factcheck import __version__
from factcheck.storage import DRAFT_PREFIX
from verification.audit import head_file, snapshots
from verification.audit.erasure import remove_erased_files
from verification.audit.models import ErasedSnapshot
from verification.audit.remains import backup_lock

FORMAT = 1
MANIFEST, ROWS, FILES = "manifest.json", "rows.jsonl", "files/"


class ExactEncoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        # Django's own drops microseconds, and the trail has signed them.
        return o.isoformat() if isinstance(o, datetime | time) else super().default(o)


def desk_models(registry: Apps = apps) -> list[type[Model]]:
    """Sessions, lock-outs and workers are of the moment, and are left out."""
    ours = {app.label for app in apps.get_app_configs() if app.name.startswith("verification.")}
    return [m for m in registry.get_models() if m._meta.app_label in ours and not m._meta.proxy]


def applied_migrations() -> list[str]:
    labels = {model._meta.app_label for model in desk_models()}
    applied = MigrationRecorder(connection).applied_migrations()
    return sorted(f"{app}.{name}" for app, name in applied if app in labels)


def write_backup(path: Path) -> None:
    """Safe while the desk is at work. The file appears whole, and only its owner may read it."""
    manifest = {
        "format": FORMAT,
        "version": __version__,
        "migrations": applied_migrations(),
        "secret_key": settings.SECRET_KEY,
    }
    descriptor, draft = tempfile.mkstemp(prefix=DRAFT_PREFIX, dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            with backup_lock(), ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(MANIFEST, json.dumps(manifest))
                _add_contents(archive)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    remove_erased_files()  # an erasure made meanwhile had to leave them


def _add_contents(archive: ZipFile) -> None:
    # The head before the rows, so it is not ahead of them; files after, so no row misses its own.
    if head := head_file.published_head():
        archive.writestr(f"{FILES}{head_file.FOLDER}/{head[0]}", head[1])
    with _one_moment():
        rows = (row for model in desk_models() for row in _rows_of(model))
        with io.TextIOWrapper(archive.open(ROWS, "w", force_zip64=True), "utf-8") as stream:
            serializers.serialize("jsonl", rows, stream=stream, cls=ExactEncoder)
        erased = set(map(snapshots.file_name, ErasedSnapshot.objects.values_list("pk", flat=True)))
        for name in filterfalse(erased.__contains__, _stored_names("")):
            with (
                suppress(FileNotFoundError),  # an upload that has just been imported
                default_storage.open(name) as source,
                archive.open(FILES + name, "w", force_zip64=True) as target,
            ):
                shutil.copyfileobj(source, target)


def _rows_of(model: type[Model]) -> Iterator[Model]:
    return model._base_manager.order_by("pk").iterator(chunk_size=500)


def _stored_names(folder: str) -> Iterator[str]:
    try:
        folders, names = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (folder + name for name in names if not name.startswith(DRAFT_PREFIX))
    for deeper in folders:
        if folder + deeper != head_file.FOLDER:
            yield from _stored_names(f"{folder}{deeper}/")


@contextmanager
def _one_moment() -> Iterator[None]:
    """A transaction that sees the database as it was at its start, and holds up no writer."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield
