"""Bring a backup of an earlier version forward, by the migrations that a data folder goes through.

That happens in a scratch data folder, so a failure leaves the installation as it was.
"""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import django
from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor


@contextmanager
def brought_forward(backup: Path, migrations: list[str], key: str) -> Iterator[Path]:
    """A backup of the same desk, as this version would write it."""
    with TemporaryDirectory(prefix="restore-", dir=settings.HOME) as home:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            converted = process.submit(_convert, backup, migrations, key, home).result()
        yield converted


def _convert(backup: Path, migrations: list[str], key: str, home: str) -> Path:
    """Runs in a new process, because Django reads its settings only once."""
    os.environ.update(FACTCHECK_HOME=home, FACTCHECK_DATABASE_URL="", FACTCHECK_SECRET_KEY=key)
    django.setup()
    from factcheck.backups import write_backup
    from factcheck.database_setup import prepare

    load_as_it_was(backup, migrations)
    prepare()
    write_backup(converted := Path(home) / "converted.zip")
    return converted


def load_as_it_was(backup: Path, migrations: list[str]) -> None:
    """Give an empty database the backup's own tables, and fill them."""
    from factcheck.backup_contents import load_contents

    latest = {app: name for app, _, name in (name.partition(".") for name in sorted(migrations))}
    then = MigrationExecutor(connection).migrate(list(latest.items()))
    with ZipFile(backup) as archive, transaction.atomic():
        load_contents(archive, then.apps)
