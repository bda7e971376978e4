"""The files that an import reads: on disk, in storage, or inside a zip archive."""

import os
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NoReturn

from django.core.files.storage import default_storage

from verification.engine.files import FileError
from verification.engine.files.streams import MAX_MEGABYTES
from verification.library.models import Import
from verification.library.refusals import Refusal


@dataclass(frozen=True)
class ImportFile:
    name: str
    size: int
    open: Callable[[], IO[bytes]]


def sources_at(path: Path) -> Iterator[ImportFile]:
    """A file, or every file below a folder except the hidden ones."""
    if path.is_dir():
        for child in sorted(path.iterdir()):
            if not _is_hidden(child.name) and not (child.is_symlink() and child.is_dir()):
                yield from sources_at(child)
    elif path.is_file():
        name = os.fsencode(path).decode(errors="replace")
        yield ImportFile(name, path.stat().st_size, lambda: path.open("rb"))


def uploaded(job: Import) -> Iterator[ImportFile]:
    for name, stored in job.uploads:
        yield ImportFile(name, default_storage.size(stored), partial(default_storage.open, stored))


def unzipped(sources: Iterable[ImportFile], cleanup: ExitStack) -> Iterator[ImportFile]:
    """An archive stands for the folder in it. One that will not open is passed on as it is."""
    for source in sources:
        if not source.name.lower().endswith(".zip"):
            yield source
            continue
        try:
            archive = zipfile.ZipFile(cleanup.enter_context(source.open()))
        except (OSError, zipfile.BadZipFile):
            yield source
            continue
        members = archive.infolist()
        is_locked = any(member.flag_bits & 1 for member in members)
        if is_locked or sum(member.file_size for member in members) > MAX_MEGABYTES * 1_000_000:
            yield source
            continue
        files = [
            ImportFile(
                f"{source.name}/{member.filename}", member.file_size, partial(archive.open, member)
            )
            for member in members
            if not (member.is_dir() or any(map(_is_hidden, PurePosixPath(member.filename).parts)))
        ]
        yield from files or [ImportFile(source.name, source.size, _refuse_as_empty)]


def _refuse_as_empty() -> NoReturn:
    raise FileError(Refusal.EMPTY_ARCHIVE)


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")
