"""What a row of a table is: a fact-check if it has a claim or a rating, else a document."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from verification.accounts.languages import language_code
from verification.engine.files import FileError, Problem, Row
from verification.engine.files.dates import parse_date
from verification.engine.retrieval.urls import as_url, is_web_url
from verification.library.entries import MAX_CLAIM, MAX_TEXT, new_document, new_fact_check
from verification.library.importing.claimreview import is_json_ld, reviews_in
from verification.library.models import Entry, ListedSite
from verification.library.refusals import Refusal

# The long names are those of ClaimsKG's exports. Their `creativeWork` columns are left alone:
# they hold the claimant for some publishers and the fact-checker for others.
CLAIM = ("claim", "claim_reviewed", "claimreview_claimreviewed", "statement")
TEXT = ("text", "body", "content", "article", "full_text", "articlebody")
RATING = ("rating", "verdict", "ruling", "textualrating", "rating_alternatename")
TITLE = ("title", "headline", "extra_title")
SUMMARY = ("summary", "subtitle", "description")
URL = ("url", "link", "claimreview_url")
DATE = ("date", "published", "date_published", "claimreview_datepublished")
AUTHOR = ("author", "byline")
PUBLISHER = ("publisher", "claimreview_author_name")
CLAIMANT = ("claimant", "speaker")
LANGUAGE = ("lang", "language")
COLUMNS = (
    *(CLAIM[0], *TEXT, *CLAIM[1:], *RATING, *TITLE, *SUMMARY, *URL, *DATE),
    *(*AUTHOR, *PUBLISHER, *CLAIMANT, *LANGUAGE, "id"),
)


@dataclass(frozen=True)
class Found:
    """An entry or a listed site, what is wrong with its row, or both if the row could be kept."""

    entry: Entry | ListedSite | None = None
    fault: FileError | None = None


DayFirst = Callable[[], bool | None]  # reads the whole file, so it is asked only when needed


def entries_in_row(row: Row, day_first: DayFirst) -> Iterator[Found]:
    if not is_json_ld(row.fields):
        yield entry_of(row, day_first)
    elif reviews := list(reviews_in(row.fields)):
        yield from (entry_of(Row(row.line, review), day_first) for review in reviews)
    else:
        yield Found(fault=FileError(Refusal.NO_CLAIM, line=row.line))


def entry_of(row: Row, day_first: DayFirst) -> Found:
    # A fact-check must never pass for evidence, so a claim column decides even when it is empty.
    has_claims = any(name in row.fields for name in CLAIM)
    is_fact_check = has_claims or bool(row.text(*RATING))
    text = row.text(*CLAIM) if has_claims else row.text(*TEXT)
    limit = MAX_CLAIM if is_fact_check else MAX_TEXT
    if not text:
        refusal = Refusal.NO_CLAIM if is_fact_check else Refusal.NO_TEXT
        return Found(fault=FileError(refusal, line=row.line))
    if len(text) > limit:
        return Found(fault=FileError(Refusal.TOO_LONG, f"{limit:,}", row.line))

    language = language_code(row.text(*LANGUAGE))
    fields: dict[str, Any] = {
        "language": language if re.fullmatch("[a-z]{2}", language) else "",
        "source_id": row.text("id")[:500],
        "title": row.text(*TITLE)[:1000],
        "url": web_address(row.text(*URL)),
    }
    fault = None
    try:
        fields["published"] = _date(row.text(*DATE), day_first)
    except FileError as error:
        fields["date_as_written"] = error.value if len(error.value) <= 40 else ""
        fault = FileError(error.problem, error.value, row.line)
    if not is_fact_check:
        return Found(new_document(text, byline=row.text(*AUTHOR), **fields), fault)
    entry = new_fact_check(
        text,
        rating=row.text(*RATING)[:1000],
        summary=row.text(*SUMMARY)[:1000],
        publisher=row.text(*PUBLISHER, *AUTHOR)[:200],
        claimant=row.text(*CLAIMANT)[:200],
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
