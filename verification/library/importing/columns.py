"""What a table holds, judged once from its first rows: documents, or fact-checks.

A fact-check that passed for a document would be evidence for the claim that it debunks. So a
table that could be either is read only when someone has said which it is.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice, zip_longest

from verification.engine.files import FileError, Row
from verification.engine.files.rows import column_name
from verification.engine.languages import in_any_language
from verification.engine.text.words import words
from verification.library.importing.claimreview import is_json_ld
from verification.library.models import Entry

FIRST_ROWS = 200

# The long names are those of ClaimsKG's exports. Their `creativeWork` columns are left alone:
# they hold the claimant for some publishers and the fact-checker for others.
CLAIM = ("claim", "claim_reviewed", "claimreview_claimreviewed", "statement")
TEXT = ("text", "body", "content", "article", "full_text", "articlebody")
VERDICT = ("verdict", "ruling", "textualrating", "rating_alternatename")
MAYBE_VERDICT = ("label", "result", "outcome", "conclusion", "veracity")
RATING = ("rating", *VERDICT, *MAYBE_VERDICT)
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

_OF_BOTH = {"title": TITLE, "url": URL, "date": DATE, "language": LANGUAGE, "id": ("id",)}
DOCUMENT_FIELDS = {"text": TEXT, "byline": AUTHOR, **_OF_BOTH}
FACT_CHECK_FIELDS = {
    "claim": CLAIM,
    "rating": RATING,
    "summary": SUMMARY,
    "publisher": (*PUBLISHER, *AUTHOR),
    "claimant": CLAIMANT,
    **_OF_BOTH,
}


@dataclass(frozen=True)
class Columns:
    kind: str  # an `Entry.Kind`; empty if the table could be either
    fields: Mapping[
        str, Sequence[str]
    ]  # each field's columns, of which the first filled one counts
    present: Sequence[str] = ()
    doubt: str = ""  # the column that may hold verdicts, in a table with no column of claims

    def read(self, row: Row, field: str) -> str:
        return row.text(*self.fields[field])

    @property
    def ignored(self) -> list[str]:
        used = {*chain(*self.fields.values())}
        return [name for name in self.present if name not in used]

    def is_stray_fact_check(self, row: Row) -> bool:
        """In JSON, a later row may have fields that the first rows lacked."""
        unseen = (name for name in (*CLAIM, *RATING) if name not in self.present)
        is_fact_check = is_json_ld(row.fields) or bool(row.text(*unseen))
        return is_fact_check and self.kind == Entry.Kind.DOCUMENT


CLAIM_REVIEW = Columns(Entry.Kind.FACT_CHECK, FACT_CHECK_FIELDS)


def columns_of(rows: Iterable[Row | FileError], if_unclear: str = "") -> Columns:
    """`if_unclear` is the kind that someone has chosen. It never overrules a clear table."""
    values: dict[str, list[str]] = defaultdict(list)
    with suppress(FileError):  # the import meets it too, and keeps the rows before it
        for row in islice(rows, FIRST_ROWS):
            if isinstance(row, FileError):
                continue
            if is_json_ld(row.fields):
                return CLAIM_REVIEW
            for name in row.fields:
                values[name] += filter(None, [row.text(name)[:100]])
    present = list(values)
    others = [name for name in present if name in RATING or name not in COLUMNS]
    worded = [name for name in others if _are_ratings(values[name])]
    has_claims = not values.keys().isdisjoint(CLAIM)
    if has_claims or not values.keys().isdisjoint(VERDICT) or "rating" in worded:
        kind, doubt = str(Entry.Kind.FACT_CHECK), ""
    else:
        doubt = next((name for name in others if name in RATING or name in worded), "")
        kind = if_unclear if doubt else Entry.Kind.DOCUMENT
    if kind == Entry.Kind.DOCUMENT:
        return Columns(kind, DOCUMENT_FIELDS, present, doubt)
    rating = RATING if values.keys() & RATING else worded[:1]
    fields = {**FACT_CHECK_FIELDS, "claim": CLAIM if has_claims else TEXT, "rating": rating}
    return Columns(kind, fields, present, doubt)


def has_verdicts(cells: Sequence[Sequence[str]]) -> bool:
    """For a sheet whose header is not known, and which would otherwise pass for figures."""
    for column in zip_longest(*cells[:FIRST_ROWS], fillvalue=""):
        filled = [cell[:100] for cell in column if cell]
        if _are_ratings(filled[1:]) or any(column_name(cell) in VERDICT for cell in filled[:3]):
            return True
    return False


def _are_ratings(values: Sequence[str]) -> bool:
    short = [f" {' '.join(found)} " for found in map(words, values) if len(found) <= 4]
    rated = sum(any(rating in value for rating in _ratings()) for value in short)
    return rated > 0 and 2 * rated >= len(values)


@cache
def _ratings() -> list[str]:
    return [f" {' '.join(words(rating))} " for rating in in_any_language("rating", "words")]
