"""The copy of the trail's head in file storage, which shows when a tail has been cut off.

Each copy is named by its number, so a slow writer never replaces a later head with an earlier one.
"""

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from verification.audit.models import Head

FOLDER = "trail"


def publish_head(head: Head) -> None:
    default_storage.save(f"{FOLDER}/{head.number}", ContentFile(head.seal.encode()))
    for number in _numbers()[:-1]:
        default_storage.delete(f"{FOLDER}/{number}")


def published_number() -> int:
    return max(_numbers(), default=0)


def published_head() -> tuple[int, str] | None:
    """The number and seal of the latest copy."""
    while numbers := _numbers():
        try:
            with default_storage.open(f"{FOLDER}/{numbers[-1]}") as file:
                return numbers[-1], file.read().decode(errors="replace")
        except FileNotFoundError:
            if _numbers() == numbers:
                raise
    return None


def _numbers() -> list[int]:
    try:
        _folders, names = default_storage.listdir(FOLDER)
    except FileNotFoundError:
        return []
    return sorted(int(name) for name in names if name.isdecimal())
