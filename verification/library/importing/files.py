"""The entries in one file, of whichever format."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import PurePath
from typing import IO, Any

from verification.engine.files import FileError, Problem, Row, read_rows
from verification.engine.files.dates import day_comes_first
from verification.engine.files.figure_sheets import figures_text
from verification.engine.files.streams import Unpacked, open_text
from verification.engine.files.tables import read_sheets
from verification.engine.files.workbooks import office_kind
from verification.engine.images.picture import ImageProblem, Picture
from verification.engine.retrieval.outbound import MEGABYTE
from verification.engine.retrieval.reader import Reader
from verification.library.entries import MAX_TEXT, new_document
from verification.library.importing.claimreview import WRAPPERS, reviews_in_page
from verification.library.importing.columns import (
    CLAIM,
    CLAIM_REVIEW,
    COLUMNS,
    DATE,
    TEXT,
    columns_of,
    has_verdicts,
)
from verification.library.importing.inputs import ImportFile
from verification.library.importing.rows import Found, entries_in_row, entry_of, web_address
from verification.library.refusals import Refusal
from verification.library.scans import new_scan

SHEETS = (".csv", ".tsv", ".xlsx", ".ods")
TABLES = (*SHEETS, ".json", ".jsonl", ".ndjson", ".jsonld")
PAGES = {
    ".html": "text/html",
    ".htm": "text/html",
    ".xhtml": "text/html",
    ".pdf": "application/pdf",
    ".docx": "application/octet-stream",
    ".srt": "text/plain",
    ".vtt": "text/plain",
    **dict.fromkeys([".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif"], "image/*"),
}
TEXTS = (".txt", ".text", ".md", "")
MAX_DOCUMENT_MEGABYTES = 50


def entries_in_file(
    source: ImportFile, file: IO[bytes], reader: Reader, if_unclear: str = ""
) -> Iterator[Found]:
    """Raises FileError when the file cannot be read any further."""
    name = unpacked_name(source)
    suffix = name.suffix.lower()
    if suffix in SHEETS and (figures := figures_in(file)):
        yield _document(figures, title=name.stem)
    elif suffix in TABLES:
        yield from _table(source, file, if_unclear)
    elif suffix in PAGES:
        yield from _page(file, PAGES[suffix], name.stem, reader)
    elif suffix in TEXTS:
        text = _decoded(file)
        if not text.strip():
            raise FileError(Problem.EMPTY)
        yield _document(text, title=name.stem)
    else:
        raise FileError(Refusal.BAD_ARCHIVE if suffix == ".zip" else Refusal.UNKNOWN_TYPE)


def unpacked_name(source: ImportFile) -> PurePath:
    name = PurePath(source.name)
    return name.with_suffix("") if name.suffix.lower() == ".gz" else name


def table_rows(file: IO[bytes]) -> Iterator[Row | FileError]:
    return read_rows(file, COLUMNS, lists=WRAPPERS)


def figures_in(file: IO[bytes]) -> str:
    """A sheet with no claims, texts or verdicts is one document, if it holds figures."""
    try:
        next(read_rows(file, (*CLAIM, *TEXT)))
    except FileError as error:
        if error.problem is Problem.NO_HEADER:
            sheets = read_sheets(file)
            return "" if any(has_verdicts(rows) for _, rows in sheets) else figures_text(sheets)
    return ""


def _table(source: ImportFile, file: IO[bytes], if_unclear: str) -> Iterator[Found]:
    @cache
    def day_first() -> bool | None:
        with source.open() as again, suppress(FileError):
            rows = table_rows(again)
            return day_comes_first(row.text(*DATE) for row in rows if isinstance(row, Row))
        return None

    with source.open() as again:
        columns = columns_of(table_rows(again), if_unclear)
    if not columns.kind:
        raise FileError(Refusal.UNCLEAR_KIND, columns.doubt)
    for row in table_rows(file):
        if isinstance(row, FileError):
            yield Found(fault=row)
        else:
            yield from entries_in_row(row, columns, day_first)


def _page(file: IO[bytes], content_type: str, name: str, reader: Reader) -> Iterator[Found]:
    if office_kind(file):  # an archive that is to be read whole
        file.seek(0)
        body = file.read(MAX_DOCUMENT_MEGABYTES * MEGABYTE + 1)
    else:
        body = Unpacked(file, MAX_DOCUMENT_MEGABYTES).readall()
    if content_type == "text/html" and b"ClaimReview" in body:
        reviews = [review for review in reviews_in_page(_decoded(file)) if review["claim"]]
        if reviews:
            yield from (entry_of(Row(0, review), CLAIM_REVIEW, lambda: None) for review in reviews)
            return
    page = reader.read_document(body, content_type)
    if page.picture:
        yield _image(page.picture, name)
        return
    if not (article := page.article):
        raise FileError(Refusal.UNREADABLE, page.status.value)
    found = _document(
        article.text,
        title=article.title or name,
        byline=article.author,
        published=article.published,
        url=web_address(article.canonical_url or ""),
    )
    yield replace(found, scan=new_scan(None) if article.from_pixels else None)


def _image(picture: Picture, name: str) -> Found:
    """One without legible text is kept too, to be known again. Its pixels tell it from others."""
    entry = new_document(picture.text, title=name)
    entry.key = hashlib.sha256(picture.copy).hexdigest()[: len(entry.key)]
    is_unread = picture.problem not in (None, ImageProblem.NO_WRITING)
    fault = FileError(Refusal.UNREADABLE, picture.problem) if is_unread else None
    return Found(entry, fault, new_scan(picture))


def _decoded(file: IO[bytes]) -> str:
    text = open_text(file, MAX_DOCUMENT_MEGABYTES)[1].read()
    if text.count("\0") > 1 + len(text) // 1000:
        raise FileError(Refusal.UNKNOWN_TYPE)
    return text.replace("\0", "").encode(errors="replace").decode()


def _document(text: str, **fields: Any) -> Found:
    if len(text) > MAX_TEXT:
        raise FileError(Refusal.TOO_LONG, f"{MAX_TEXT:,}")
    return Found(new_document(text, **fields))
