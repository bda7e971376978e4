"""Fill a new installation from a backup: all of it, or none."""

import io
import json
import zlib
from itertools import groupby, islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core import serializers
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import connection, transaction

from factcheck.backups import FILES, FORMAT, MANIFEST, ROWS, applied_migrations, desk_models
from factcheck.database_setup import key_fingerprint
from factcheck.home import replace_key
from factcheck.models import Installation, Worker
from verification.accounts.models import User
from verification.audit.models import Entry

BATCH = 500


class RestoreError(Exception):
    """Nothing was restored, and the message says what to do."""


def restore_backup(path: Path) -> None:
    if User.objects.exists() or Entry.objects.exists():
        raise RestoreError(
            "This installation has data of its own. Restore into a new FACTCHECK_HOME, "
            "or a new database."
        )
    if Worker.objects.ready().exists():
        raise RestoreError("This installation is running. Stop it first.")
    try:
        with ZipFile(path) as archive:
            key = _read_manifest(archive)
            if archive.testzip():
                raise BadZipFile
            with transaction.atomic():
                _load_rows(archive)
                _load_files(archive)
                Installation.objects.update(key_fingerprint=key_fingerprint(key))
    except (BadZipFile, EOFError, zlib.error) as error:
        raise RestoreError(f"{path} is damaged, or is not a backup. Copy it again.") from error
    if settings.KEY_IS_GENERATED:
        replace_key(settings.HOME, key)
        settings.SECRET_KEY = key


def _read_manifest(archive: ZipFile) -> str:
    """The backup's secret key, provided that the backup suits this installation."""
    if not {MANIFEST, ROWS} <= set(archive.namelist()):
        raise BadZipFile
    manifest = json.loads(archive.read(MANIFEST))
    if manifest.get("format") != FORMAT or manifest["migrations"] != applied_migrations():
        raise RestoreError(
            f"Version {manifest.get('version')} made this backup, and its tables differ. "
            "Restore it with that version, then upgrade."
        )
    key: str = manifest["secret_key"]
    if not settings.KEY_IS_GENERATED and key != settings.SECRET_KEY:
        raise RestoreError(
            "The backup's trail is signed with another key. Set FACTCHECK_SECRET_KEY to the "
            f"secret_key in the backup's {MANIFEST}."
        )
    return key


def _load_rows(archive: ZipFile) -> None:
    models = desk_models()
    for model in models:
        model._base_manager.all().delete()  # the defaults that a new installation starts with
    with io.TextIOWrapper(archive.open(ROWS), "utf-8", newline="\n") as lines:
        loaded = serializers.deserialize("jsonl", lines)
        for model, rows in groupby(loaded, key=lambda row: type(row.object)):
            # bulk_create is far faster, but would stamp these columns anew.
            stamped = any(
                getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False)
                for field in model._meta.fields
            )
            while batch := list(islice(rows, BATCH)):
                if stamped or model._meta.many_to_many:
                    for row in batch:
                        row.save()
                else:
                    model._base_manager.bulk_create(row.object for row in batch)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _load_files(archive: ZipFile) -> None:
    # The trail's head goes last: without its rows it would read as a trail that was cut off.
    for name in reversed(archive.namelist()):
        if name.startswith(FILES):
            with archive.open(name) as content:
                default_storage.save(name.removeprefix(FILES), File(content))
