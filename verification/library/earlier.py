"""Checked before? Match a claim against imported, signed-off and Google's fact-checks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING
from uuid import UUID

from verification.accounts.models import Desk
from verification.engine.retrieval.providers.google_factcheck import GoogleFactCheck, Lookup
from verification.engine.retrieval.results import SearchStatus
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


@dataclass(frozen=True)
class Earlier:
    matches: tuple[Match, ...] = ()
    google_fault: str = ""  # the cause and the remedy, if Google was asked and did not answer


def look_back(
    text: str,
    language: str,
    tools: "Tools",
    *,
    outside: bool = False,
    exclude_check: UUID | None = None,
) -> Earlier:
    """The strong matches, best first. `outside` lets the claim go to Google, if a key is set."""
    lookup = _ask_google(text) if outside else Lookup(SearchStatus.EMPTY)
    found: list[Entry] = []
    if lookup.checks or Entry.objects.filter(kind=Entry.Kind.FACT_CHECK).exists():
        from verification.library.shortlists import strong_matches  # NumPy, not for the web process

        published = [
            new_fact_check(
                check.claim,
                check.language[:2].lower(),
                url=check.url,
                rating=check.rating,
                publisher=check.publisher,
                title=check.title,
                published=check.reviewed_on,
            )
            for check in lookup.checks
        ]
        found = strong_matches(text, language, published, tools)
    others = [entry for entry in found if not exclude_check or entry.check_id != exclude_check]
    return Earlier(tuple(map(_match, others[:MAX_SHOWN])), lookup.detail)


def _ask_google(claim: str) -> Lookup:
    desk = Desk.current()
    return GoogleFactCheck(desk.google_key, desk.contact).look_up(claim)


def _match(entry: Entry) -> Match:
    return Match(
        claim=entry.text,
        language=entry.language,
        rating=entry.rating,
        publisher=entry.publisher,
        date=entry.published.isoformat() if entry.published else entry.date_as_written,
        title=entry.title,
        url=entry.url or entry.get_absolute_url(),
        source="desk" if entry.check_id else "library" if entry.pk else "google",
    )


@dataclass(frozen=True)
class Rated:
    claim: str
    language: str
    rating: str
    summary: str = ""


def remember(
    *,
    check_id: UUID,
    claims: Sequence[Rated],
    publisher: str,
    url: str,
    signed_off: date,
) -> None:
    """Keep a signed-off check's rated claims in place of any earlier version.

    The web process has no encoder, so the next check that looks for matches fingerprints them.
    """
    forget(check_id)
    shared = {"check_id": check_id, "published": signed_off, "publisher": publisher, "url": url}
    store(
        new_fact_check(c.claim, c.language, rating=c.rating, summary=c.summary[:1000], **shared)
        for c in claims
    )


def rewrite_summary(check_id: UUID, rewrite: Callable[[str], str]) -> None:
    """The entry is made anew, because its index terms and its fingerprint follow the summary."""
    for entry in list(Entry.objects.filter(check_id=check_id)):
        if (summary := rewrite(entry.summary)) != entry.summary:
            kept = ("check_id", "published", "rating", "publisher", "url")
            fields = {name: getattr(entry, name) for name in kept}
            entry.delete()
            store([new_fact_check(entry.text, entry.language, summary=summary, **fields)])


def forget(check_id: UUID) -> None:
    Entry.objects.filter(check_id=check_id).delete()
