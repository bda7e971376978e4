"""The export formats, and the one way in which any of them is made."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import IO

from django.utils.translation import gettext, gettext_lazy
from django_stubs_ext import StrOrPromise

from verification.accounts.models import User
from verification.audit.trail import record
from verification.checks.access import RefusedError
from verification.review.exports.bundle import bundle
from verification.review.exports.claim_review import claim_review
from verification.review.exports.json_export import data
from verification.review.exports.markdown_report import markdown_report
from verification.review.exports.public_check import PublicCheck
from verification.review.exports.readers_version import readers_html, readers_markdown
from verification.review.exports.report import report
from verification.review.exports.spreadsheet import spreadsheet


@dataclass(frozen=True)
class ExportFormat:
    label: StrOrPromise
    suffix: str
    content_type: str
    make: Callable[[PublicCheck], str | IO[bytes]]


FORMATS = {
    "readers-html": ExportFormat(
        gettext_lazy("Readers’ version (HTML)"),
        "readers.html",
        "text/html; charset=utf-8",
        readers_html,
    ),
    "readers-markdown": ExportFormat(
        gettext_lazy("Readers’ version (Markdown)"),
        "readers.md",
        "text/markdown; charset=utf-8",
        readers_markdown,
    ),
    "report": ExportFormat(gettext_lazy("Report"), "html", "text/html; charset=utf-8", report),
    "markdown": ExportFormat("Markdown", "md", "text/markdown; charset=utf-8", markdown_report),
    "json": ExportFormat("JSON", "json", "application/json", data),
    "csv": ExportFormat("CSV", "csv", "text/csv; charset=utf-8", spreadsheet),
    "claimreview": ExportFormat("ClaimReview", "jsonld", "application/ld+json", claim_review),
    "bundle": ExportFormat(gettext_lazy("Evidence bundle"), "zip", "application/zip", bundle),
}


def export(user: User, public: PublicCheck, name: str) -> IO[bytes]:
    check = public.review.in_check
    if check.is_unfinished:  # its verdict may be about to change
        raise RefusedError(gettext("The check is still running. Try again when it has finished."))
    made = FORMATS[name].make(public)
    record("check.exported", actor=user, check_id=check.pk, facts={"format": name})
    return BytesIO(made.encode()) if isinstance(made, str) else made
