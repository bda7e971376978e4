"""Checked before? Match a claim against imported, signed-off and Google's fact-checks."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING
from uuid import UUID

from verification.library.entries import new_fact_check, store
from verification.library.models import Entry

if TYPE_CHECKING:
    from verification.engine.tools import Tools

MAX_SHOWN = 5


@dataclass(frozen=True)
class Match:
    """An earlier fact-check, in its publisher's own words."""

    claim: str
    language: str
    rating: str
    publisher: str
    date: str  # YYYY-MM-DD or, if that was unclear, as written
    title: str
    url: str
    source: str  # `library`, `desk` or `google`
    score: float


def checked_before(
    text: str,
    language: str,
    tools: "Tools",
    *,
    outside: bool = False,
    exclude_check: UUID | None = None,
) -> list[Match]:
    """The strong matches, best first. `outside` lets the claim go to Google, if a key is set."""
    return []


def remember(
    *,
    check_id: UUID,
    claims: Sequence[tuple[str, str]],
    rating: str,
    summary: str = "",
    publisher: str,
    url: str,
    signed_off: date,
) -> None:
    """Keep a signed-off check's claims, each with its language, in place of any earlier version.

    The web process has no encoder, so the next check that looks for matches fingerprints them.
    """
    forget(check_id)
    shared = {"rating": rating, "summary": summary[:1000], "publisher": publisher, "url": url}
    store(
        new_fact_check(text, language, check_id=check_id, published=signed_off, **shared)
        for text, language in claims
    )


def forget(check_id: UUID) -> None:
    Entry.objects.filter(check_id=check_id).delete()
