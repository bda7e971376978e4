"""The data folder and the key that is generated in it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

KEY_FILE = "secret.key"


def make_home(configured: str) -> Path:
    home = Path(configured).expanduser().resolve() if configured else user_data_path("factcheck")
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not any(home.iterdir()):
            home.chmod(0o700)  # an empty folder made for us beforehand
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {home} cannot be used ({error.strerror}). "
            "Set FACTCHECK_HOME to a folder of your own."
        ) from error
    return home


def generated_key(home: Path) -> str:
    path = home / KEY_FILE
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one whole key.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()


def replace_key(home: Path, key: str) -> None:
    (home / KEY_FILE).write_text(key)
