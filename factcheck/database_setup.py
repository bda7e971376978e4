"""Bring the database up to date before a command or a server uses it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.crypto import salted_hmac

from factcheck.home import KEY_FILE
from factcheck.models import Installation

MIGRATION_LOCK = 0xFAC7


def prepare() -> None:
    with _one_process_at_a_time():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    _require_known_key()


def _require_known_key() -> None:
    """A process with another key would add entries to the trail that never verify."""
    fingerprint = key_fingerprint(settings.SECRET_KEY)
    known, _new = Installation.objects.get_or_create(defaults={"key_fingerprint": fingerprint})
    if known.key_fingerprint != fingerprint:
        raise ImproperlyConfigured(
            "This database was first used with another secret key. Set FACTCHECK_SECRET_KEY to "
            f"that key. A generated one is in {KEY_FILE}, in the first machine's data folder."
        )


def key_fingerprint(key: str) -> str:
    return salted_hmac("fingerprint", "", secret=key, algorithm="sha256").hexdigest()


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        from filelock import FileLock

        with FileLock(settings.HOME / "migrate.lock"):
            # The data folder may be one that others can read.
            Path(connection.settings_dict["NAME"]).touch(mode=0o600)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
