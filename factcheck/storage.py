"""Where files are kept. In both storages a save is all or nothing, and replaces what was there."""

import os
import tempfile
from pathlib import Path

from django.core.files import File
from django.core.files.storage import FileSystemStorage

DRAFT_PREFIX = ".draft-"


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
                for chunk in content.chunks():
                    file.write(chunk.encode() if isinstance(chunk, str) else chunk)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
        return name
