"""The submitted article of a check, as the engine's draft."""

from dataclasses import replace

from django.utils import timezone

from verification.audit.erased_marks import are_barred, erasure_marks
from verification.checks.models import Check, StoredPage
from verification.checks.store.packed_json import unpack
from verification.checks.store.page_rows import load_articles
from verification.engine.drafts.draft import Draft
from verification.engine.drafts.outline import Outline
from verification.engine.retrieval.results import Article


def as_draft(check: Check, row: StoredPage, article: Article) -> Draft:
    """A check from before there were outlines has no statements, and its text is still shown."""
    outline = unpack(Outline, row.packed_outline) if row.packed_outline else Outline()
    today = timezone.localdate(check.created_at) if check.is_pasted else None
    if article.links:  # an erased page's address is neither shown as a link nor fetched
        barred = are_barred([erasure_marks([link.url], ()) for link in article.links])
        kept = zip(article.links, barred, strict=True)
        article = replace(article, links=tuple(link for link, gone in kept if not gone))
    return Draft(article, outline, check.language, check.claimant, check.made_on, today)


def load_draft(check: Check) -> Draft | None:
    """None for a single claim or an image, and for an article that is unread or erased."""
    row = check.pages.articles().first() if check.has_statements else None
    article = load_articles([row]).get(row.pk) if row else None
    return as_draft(check, row, article) if row and article else None
