"""Fill a new installation from a backup: all of it, or none."""

import json
import zlib
from contextlib import ExitStack
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.db import transaction

from factcheck.backup_contents import load_contents
from factcheck.backups import FORMAT, MANIFEST, ROWS, applied_migrations
from factcheck.database_setup import key_fingerprint
from factcheck.home import replace_key
from factcheck.models import Installation, Worker
from factcheck.old_backups import brought_forward
from verification.accounts.models import User
from verification.audit.models import TrailEntry


class RestoreError(Exception):
    """Nothing was restored, and the message says what to do."""


def restore_backup(path: Path) -> None:
    if User.objects.exists() or TrailEntry.objects.exists():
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
