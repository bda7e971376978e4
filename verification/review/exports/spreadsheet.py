"""CSV: one row for each passage, or for a page that has none."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from verification.review.exports.public_check import PublicCheck
from verification.review.models import statement_of

COLUMNS = (
    *("claim", "verdict", "rating", "state"),
    *("url", "title", "author", "published", "search_rank", "status", "label", "origin", "notes"),
    *("passage", "passage_label", "stance"),
    *("claimant", "made_on"),
)
# Where a formula could begin: at the start of a cell, or after a character at which a
# spreadsheet that expects another separator would start one.
_FORMULA = re.compile(r"(^\s*|[;\t\r\n]\"?)(?=[=+\-@＝＋－＠])")


def spreadsheet(public: PublicCheck) -> str:
    text = StringIO()
    text.write("\N{BYTE ORDER MARK}")  # without it Excel garbles Arabic and Greek
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for row in _rows(public):
        writer.writerow({name: inert(str(cell or "")) for name, cell in row.items()})
    return text.getvalue()


def inert(cell: str) -> str:
    return _FORMULA.sub(r"\1'", cell)


def _rows(public: PublicCheck) -> Iterator[dict[str, object]]:
    labels = {each.claim_id: each.label for each in public.review.claims}
    for claim in public.result.claims:
        statement = statement_of(claim.stored)
        about_claim: dict[str, object] = {
            "claim": statement.text,
            "claimant": statement.claimant,
            "made_on": statement.made_on,
            "verdict": claim.stored.verdict,
            "rating": labels.get(claim.stored.pk),
            "state": "superseded" if public.superseded else public.check.state,
        }
        if not claim.pages:
            yield about_claim
        for page in claim.pages:
            row, ranked = page.stored, page.ranked
            about_page = about_claim | {
                "url": row.url,
                "title": row.title,
                "author": row.author,
                "published": row.published,
                "search_rank": row.search_rank,
                "status": row.shown_status,
                "label": ranked and ranked.label,
                "origin": ranked and ranked.origin,
                "notes": " ".join(
                    [*(ranked.notes if ranked else ()), *["from_pixels"] * row.from_pixels]
                ),
            }
            if not (ranked and ranked.passages):
                yield about_page
            for p in ranked.passages if ranked else ():
                yield about_page | {"passage": p.text, "passage_label": p.label, "stance": p.stance}
