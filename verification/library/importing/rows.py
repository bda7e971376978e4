"""One row of a table, as an entry of the library."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any

from verification.accounts.languages import language_code
from verification.engine.files import FileError, Problem, Row
from verification.engine.files.dates import parse_date
from verification.engine.retrieval.urls import as_url, is_web_url
from verification.library.entries import MAX_CLAIM, MAX_TEXT, new_document, new_fact_check
from verification.library.importing.claimreview import is_json_ld, reviews_in
from verification.library.importing.columns import CLAIM_REVIEW, Columns
from verification.library.models import Entry, ListedSite, Scan
from verification.library.refusals import Refusal


@dataclass(frozen=True)
class Found:
    """An entry or a listed site, what is wrong with its row, or both if the row could be kept."""

    entry: Entry | ListedSite | None = None
    fault: FileError | None = None
    scan: Scan | None = None  # if the entry was read from pixels


DayFirst = Callable[[], bool | None]  # reads the whole file, so it is asked only when needed


def entries_in_row(row: Row, columns: Columns, day_first: DayFirst) -> Iterator[Found]:
    if columns.is_stray_fact_check(row):
        yield Found(fault=FileError(Refusal.MIXED_KINDS, line=row.line))
    elif not is_json_ld(row.fields):
        yield entry_of(row, columns, day_first)
    elif reviews := list(reviews_in(row.fields)):
        yield from (entry_of(Row(row.line, found), CLAIM_REVIEW, day_first) for found in reviews)
    else:
        yield Found(fault=FileError(Refusal.NO_CLAIM, line=row.line))


def entry_of(row: Row, columns: Columns, day_first: DayFirst) -> Found:
    read, is_fact_check = partial(columns.read, row), columns.kind == Entry.Kind.FACT_CHECK
    text = read("claim" if is_fact_check else "text")
    limit = MAX_CLAIM if is_fact_check else MAX_TEXT
    if not text:
        refusal = Refusal.NO_CLAIM if is_fact_check else Refusal.NO_TEXT
        return Found(fault=FileError(refusal, line=row.line))
    if len(text) > limit:
        return Found(fault=FileError(Refusal.TOO_LONG, f"{limit:,}", row.line))

    language = language_code(read("language"))
    fields: dict[str, Any] = {
        "language": language if re.fullmatch("[a-z]{2}", language) else "",
        "source_id": read("id")[:500],
        "title": read("title")[:1000],
        "url": web_address(read("url")),
    }
    fault = None
    try:
        fields["published"] = _date(read("date"), day_first)
    except FileError as error:
        fields["date_as_written"] = error.value if len(error.value) <= 40 else ""
        fault = FileError(error.problem, error.value, row.line)
    if not is_fact_check:
        return Found(new_document(text, byline=read("byline"), **fields), fault)
    entry = new_fact_check(
        text,
        rating=read("rating")[:1000],
        summary=read("summary")[:1000],
        publisher=read("publisher")[:200],
        claimant=read("claimant")[:200],
        **fields,
    )
    return Found(entry, fault)


def web_address(typed: str) -> str:
    """The address, if it is one that a link may lead to."""
    url = (as_url(typed) or "") if 0 < len(typed) < 4000 else ""
    return url if is_web_url(url) else ""


def _date(text: str, day_first: DayFirst) -> date | None:
    try:
        return parse_date(text)
    except FileError as error:
        if error.problem is not Problem.AMBIGUOUS_DATE:
            raise
        return parse_date(text, day_first())
