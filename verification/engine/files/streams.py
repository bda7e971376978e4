"""From a file's bytes to a stream of text, within limits."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, Any

import chardet

from verification.engine.files.file_problems import FileError, Problem
from verification.engine.files.rows import MAX_ROW_CHARACTERS

MAX_MEGABYTES = 2_000
HEAD_BYTES = 2_000_000
# Unicode, and what Windows writes in the desk's five languages.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1253", "cp1256"),
)

_UNDECODED = re.compile("[\udc80-\udcff]")


class Unpacked(io.RawIOBase):
    """The bytes of a seekable file, unzipped if need be. Closing this leaves the file open."""

    def __init__(self, file: IO[bytes], max_megabytes: int = MAX_MEGABYTES) -> None:
        self._source = _unpack(file)
        self._max_megabytes = max_megabytes
        self._bytes_read = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            chunk = self._source.read(len(buffer))
        except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
            raise FileError(Problem.DAMAGED) from error
        self._bytes_read += len(chunk)
        if self._bytes_read > self._max_megabytes * 1_000_000:
            raise FileError(Problem.TOO_LARGE, self._max_megabytes)
        buffer[: len(chunk)] = chunk
        return len(chunk)


def _unpack(file: IO[bytes]) -> IO[bytes] | gzip.GzipFile:
    file.seek(0)
    magic = file.read(4)
    file.seek(0)
    if magic.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=file, mode="rb")
    if magic != b"PK\x03\x04":
        return file
    try:
        archive = zipfile.ZipFile(file)
        names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
        if len(names) != 1:
            raise FileError(Problem.ARCHIVE)
        return archive.open(names[0])
    except (zipfile.BadZipFile, RuntimeError) as error:  # the second if it has a password
        raise FileError(Problem.DAMAGED) from error


def open_text(file: IO[bytes], max_megabytes: int = MAX_MEGABYTES) -> tuple[str, IO[str]]:
    """The opening of a file, from which to tell its format, and a stream of the whole."""
    head = Unpacked(file, max_megabytes).read(HEAD_BYTES + 1) or b""
    found = chardet.detect(head, max_bytes=HEAD_BYTES, include_encodings=ENCODINGS)["encoding"]
    if found is None:
        raise FileError(Problem.NOT_TEXT)
    encoding = found.replace("ascii", "utf-8")  # other letters may come later in the file
    whole = io.BufferedReader(Unpacked(file, max_megabytes), 1 << 16)
    text = io.TextIOWrapper(whole, encoding, errors="surrogateescape")
    return head.decode(encoding, "ignore"), text


def lines_of(text: IO[str]) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: text.readline(MAX_ROW_CHARACTERS + 1), ""), 1):
        if len(line) > MAX_ROW_CHARACTERS:
            raise FileError(Problem.ROW_TOO_LONG, f"{MAX_ROW_CHARACTERS:,}", number)
        yield line


def has_bad_bytes(line: str) -> bool:
    return not line.isascii() and _UNDECODED.search(line) is not None
