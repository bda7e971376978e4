"""Where files are kept. In both storages a save is all or nothing, and replaces what was there.

Beyond Django's storage API, both read and add many small files at once, for a check's snapshots.
"""

import os
import posixpath
import tempfile
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, Storage
from django.db import connection, transaction
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from factcheck.models import StoredFile

DRAFT_PREFIX = ".draft-"
ABANDONED_SECONDS = 600
PART_SIZE = 4 << 20


class FolderStorage(FileSystemStorage):
    """A folder on this machine. Files are written by rename, so a crash leaves no half of one."""

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def _save(self, name: str, content: File[bytes]) -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(prefix=DRAFT_PREFIX, dir=self.location)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.writelines(map(_as_bytes, content.chunks()))
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
        return name

    def discard_drafts(self) -> None:
        """Those that killed processes left behind."""
        for draft in Path(self.location).glob(f"{DRAFT_PREFIX}*"):
            with suppress(FileNotFoundError):
                if draft.stat().st_mtime < time.time() - ABANDONED_SECONDS:
                    draft.unlink()

    def add_many(self, contents: Mapping[str, bytes]) -> None:
        """Save those that do not exist yet."""
        for name, content in contents.items():
            if not self.exists(name):
                self.save(name, ContentFile(content))

    def read_many(self, names: Collection[str]) -> dict[str, bytes]:
        """Read those that exist."""
        contents = {}
        for name in names:
            with suppress(FileNotFoundError):
                contents[name] = Path(self.path(name)).read_bytes()
        return contents


class DatabaseStorage(Storage):
    """A table, so that workers on other machines need no shared disk."""

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    @transaction.atomic
    def _save(self, name: str, content: File[bytes]) -> str:
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:  # two workers may save the same page at once
                cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [name])
        self.delete(name)
        folder, base = posixpath.split(name)
        chunks = map(_as_bytes, File(content).chunks(PART_SIZE))  # an upload ignores the size
        StoredFile.objects.create(folder=folder, name=base, part=0, content=next(chunks, b""))
        for part, chunk in enumerate(chunks, start=1):
            StoredFile.objects.create(folder=folder, name=base, part=part, content=chunk)
        return name

    def _open(self, name: str, mode: str = "rb") -> File[bytes]:
        parts = _parts(name).order_by("part").values_list("content", flat=True)
        first = parts.first()
        if first is None:
            raise FileNotFoundError(name)
        if len(first) < PART_SIZE:
            return ContentFile(bytes(first), name)
        file = tempfile.TemporaryFile()  # noqa: SIM115
        file.writelines(parts.iterator(chunk_size=1))
        file.seek(0)
        return File(file, name)

    def add_many(self, contents: Mapping[str, bytes]) -> None:
        stored = _parts_of_any(contents).values_list("folder", "name")
        parts = []
        # In order, so that two workers with pages in common cannot deadlock.
        for name in sorted(contents.keys() - {posixpath.join(*row) for row in stored}):
            folder, base = posixpath.split(name)
            for part, start in enumerate(range(0, len(contents[name]) or 1, PART_SIZE)):
                chunk = contents[name][start : start + PART_SIZE]
                parts.append(StoredFile(folder=folder, name=base, part=part, content=chunk))
        StoredFile.objects.bulk_create(parts, ignore_conflicts=True)

    def read_many(self, names: Collection[str]) -> dict[str, bytes]:
        contents: dict[str, bytes] = {}
        for row in _parts_of_any(names).order_by("part"):
            if (name := posixpath.join(row.folder, row.name)) in names:
                contents[name] = contents.get(name, b"") + bytes(row.content)
        return contents

    def delete(self, name: str) -> None:
        _parts(name).delete()

    def exists(self, name: str) -> bool:
        return _parts(name).exists()

    def size(self, name: str) -> int:
        size: int | None = _parts(name).aggregate(size=Sum(Length("content")))["size"]
        if size is None:
            raise FileNotFoundError(name)
        return size

    def listdir(self, path: str) -> tuple[list[str], list[str]]:
        folder = path.strip("/")
        prefix = f"{folder}/" if folder else ""
        below = StoredFile.objects.filter(folder__startswith=prefix).exclude(folder="")
        folders = {
            deeper.removeprefix(prefix).partition("/")[0]
            for deeper in below.values_list("folder", flat=True).distinct()
        }
        names = StoredFile.objects.filter(folder=folder, part=0).values_list("name", flat=True)
        return sorted(folders), sorted(names)


def _parts(name: str) -> QuerySet[StoredFile]:
    folder, base = posixpath.split(name)
    return StoredFile.objects.filter(folder=folder, name=base)


def _parts_of_any(names: Collection[str]) -> QuerySet[StoredFile]:
    """Perhaps of other files too: it pairs every folder with every name."""
    return StoredFile.objects.filter(
        folder__in={*map(posixpath.dirname, names)}, name__in={*map(posixpath.basename, names)}
    )


def _as_bytes(chunk: bytes | str) -> bytes:
    return chunk.encode() if isinstance(chunk, str) else chunk
