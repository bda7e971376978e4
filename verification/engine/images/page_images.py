"""The pages of a scan as they are shown: JPEG files in one archive, kept or erased whole."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import ZipFile, ZipInfo

ARCHIVE_TYPE = "application/zip"


def archive_of(copies: Mapping[int, bytes]) -> bytes:
    """`copies` are by page number. The same pages always give the same bytes."""
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for number, copy in sorted(copies.items()):
            archive.writestr(ZipInfo(f"{number}.jpg"), copy)
    return file.getvalue()


def copies_in(body: bytes) -> dict[int, bytes]:
    with ZipFile(BytesIO(body)) as archive:
        return {int(name.removesuffix(".jpg")): archive.read(name) for name in archive.namelist()}
