"""Which kind of document some bytes are. Servers mislabel files, so the bytes decide."""

import re
from enum import Enum, auto

from verification.engine.retrieval.results import PageStatus, Unreadable


class Format(Enum):
    HTML = auto()
    PDF = auto()
    TEXT = auto()
    OFFICE = auto()  # a Word document, a workbook or a CSV file
    SUBTITLES = auto()
    IMAGE = auto()  # PNG, JPEG, WebP or HEIC


_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|\0...ftyp(he[iv][cxms]|m[is]f1(?!.{4,24}avi[fs]))", re.S
)
_BINARY = re.compile(
    rb"PK\x03\x04|\x1f\x8b|Rar!|7z\xbc\xaf|\xd0\xcf\x11\xe0|GIF8[79]a|OggS"
    rb"|ID3[\x02-\x04]|RIFF....(WAVE|AVI )|\x1a\x45\xdf\xa3|\0...ftyp|\x7fELF|\{\\rtf",
    re.S,
)
# An office file is a zip archive that opens with one of its own members.
_OFFICE = re.compile(
    rb"PK\x03\x04.{26}(\[Content_Types\]|_rels/|docProps/|customXml/|word/|xl/|mimetype)", re.S
)
_CUE = re.compile(rb"\A\W*WEBVTT|\d+:\d\d:\d\d[,.]\d+ +--> ")
# Windows calls a CSV file an Excel file.
_TABLE_TYPES = ("csv", "tab-separated-values", "vnd.ms-excel")
_MARKUP = re.compile(rb"<(!doctype html|html|head|body|meta|title|div|p|article|h1)[\s>]", re.I)


def is_image(start: bytes) -> bool:
    return bool(_IMAGE.match(start))


def format_of(start: bytes, content_type: str) -> Format:
    """Raises Unreadable for an archive, a video and the like, given only their first bytes."""
    start = start[:2048]
    kind = content_type.partition(";")[0].strip().lower()
    if start.lstrip().startswith(b"%PDF-") or (kind == "application/pdf" and b"%PDF-" in start):
        return Format.PDF
    if is_image(start):
        return Format.IMAGE
    if _OFFICE.match(start):
        return Format.OFFICE
    if not _BINARY.match(start):
        if _CUE.search(start[:200].replace(b"\0", b"")) and not _MARKUP.search(start):
            return Format.SUBTITLES
        if kind.endswith(_TABLE_TYPES) and not _MARKUP.search(start):
            return Format.OFFICE
        if kind in ("text/plain", "text/markdown") and not start.lstrip().startswith(b"<"):
            return Format.TEXT
        if "html" in kind or _MARKUP.search(start):
            return Format.HTML
        if kind in ("", "text/plain", "application/octet-stream") and b"\0" not in start:
            return Format.TEXT
    raise Unreadable(PageStatus.NOT_A_DOCUMENT)
