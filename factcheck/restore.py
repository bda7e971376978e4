"""Fill a new installation from a backup: all of it, or none."""

import io
import json
import zlib
from contextlib import ExitStack
from itertools import groupby, islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model

from factcheck.backups import FILES, FORMAT, MANIFEST, ROWS, applied_migrations, desk_models
from factcheck.database_setup import key_fingerprint
from factcheck.home import replace_key
from factcheck.models import Installation, Worker
from factcheck.old_backups import brought_forward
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
        with ExitStack() as opened:
            archive = opened.enter_context(ZipFile(path))
            key, migrations = _read_manifest(archive)
            if archive.testzip():
                raise BadZipFile
            if migrations != applied_migrations():
                converted = opened.enter_context(brought_forward(path, migrations, key))
                archive = opened.enter_context(ZipFile(converted))
            with transaction.atomic():
                load_contents(archive, apps)
                Installation.objects.update(key_fingerprint=key_fingerprint(key))
    except (BadZipFile, EOFError, zlib.error) as error:
        raise RestoreError(f"{path} is damaged, or is not a backup. Copy it again.") from error
    if settings.KEY_IS_GENERATED:
        replace_key(settings.HOME, key)
        settings.SECRET_KEY = key


def load_contents(archive: ZipFile, registry: Apps) -> None:
    """`registry` holds the models as they were when the backup was made."""
    _load_rows(archive, registry)
    # The trail's head goes last: without its rows it would read as a trail that was cut off.
    for name in reversed(archive.namelist()):
        if name.startswith(FILES):
            with archive.open(name) as content:
                default_storage.save(name.removeprefix(FILES), File(content))


def _read_manifest(archive: ZipFile) -> tuple[str, list[str]]:
    """The backup's secret key and migrations, provided that it suits this installation."""
    if not {MANIFEST, ROWS} <= set(archive.namelist()):
        raise BadZipFile
    manifest = json.loads(archive.read(MANIFEST))
    if manifest.get("format") != FORMAT or {*manifest["migrations"]} - {*applied_migrations()}:
        raise RestoreError(
            f"Version {manifest.get('version')} made this backup, and it is later than this one. "
            "Upgrade, then restore it."
        )
    key: str = manifest["secret_key"]
    if not settings.KEY_IS_GENERATED and key != settings.SECRET_KEY:
        raise RestoreError(
            "The backup's trail is signed with another key. Set FACTCHECK_SECRET_KEY to the "
            f"secret_key in the backup's {MANIFEST}."
        )
    return key, manifest["migrations"]


def _load_rows(archive: ZipFile, registry: Apps) -> None:
    models = desk_models(registry)
    for model in models:
        model._base_manager.all().delete()  # the defaults that a new installation starts with
    with io.TextIOWrapper(archive.open(ROWS), "utf-8", newline="\n") as lines:
        for label, rows in groupby(map(json.loads, lines), key=lambda row: row["model"]):
            model = registry.get_model(label)
            # bulk_create is far faster, but would stamp these columns anew.
            stamped = any(
                getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False)
                for field in model._meta.fields
            )
            while batch := [_instance(model, row) for row in islice(rows, BATCH)]:
                if stamped:
                    for instance in batch:
                        instance.save_base(raw=True)
                else:
                    model._base_manager.bulk_create(batch)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _instance(model: type[Model], row: dict[str, Any]) -> Model:
    """Django's own deserializer knows only the present models."""
    values = {model._meta.pk.name: row["pk"], **row["fields"]}
    return model(**{f.attname: f.to_python(values[f.name]) for f in model._meta.fields})
