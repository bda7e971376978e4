"""Arrange a claim's pages for reading."""

from dataclasses import dataclass

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from verification.checks.display.results import ClaimResult, PageResult, QuotedOrigin
from verification.checks.models import Correction, StoredPage
from verification.engine.evidence.findings import PageLabel, Passage, PassageLabel

# How far down the list a page is still shown unfolded. The top pages on the topic always are,
# because a label can miss what a reader sees.
_OPEN_PLACES: dict[PageLabel | None, int] = {
    PageLabel.VERY_USEFUL: 10,
    PageLabel.USEFUL: 10,
    PageLabel.NOT_USEFUL: 5,
}


@dataclass(frozen=True)
class Listed:
    page: PageResult
    place: int
    moved: int  # places gained on the search's own order
    twin: int | None  # the place of the first page with the same origin
    corrected: bool

    @property
    def fell(self) -> int:
        return -self.moved

    @property
    def passage_groups(self) -> list[list[Passage]]:
        """The useful passages, and those that only look so, with the reason.

        Those that were read together have one judgement, which the first of them explains.
        """
        groups: dict[object, list[Passage]] = {}
        for p in self.page.ranked.passages if self.page.ranked else ():
            if p.label == PassageLabel.USEFUL or p.note or p.mismatch:
                judgement = (p.part, p.stance, p.confidence)
                is_explained = p.note or p.mismatch or p.working
                apart = p.start if is_explained and judgement in groups else judgement
                groups.setdefault(apart, []).append(p)
        return list(groups.values())

    @property
    def closest(self) -> Passage | None:
        """A taste of a page in which no passage was found useful."""
        passages = self.page.ranked.passages if self.page.ranked else ()
        return max(passages, key=lambda passage: passage.score, default=None)


@dataclass(frozen=True)
class Listing:
    useful: list[Listed]
    others: list[Listed]
    unread: list[PageResult]

    @property
    def unread_addition(self) -> bool:
        """Whoever added a page must see at once that it could not be read."""
        return any(page.stored.added and not page.stored.erased for page in self.unread)


def list_pages(claim: ClaimResult) -> Listing:
    read = [page for page in claim.pages if page.stored.is_read]
    # Among the pages that were read, or every page would seem to rise past the unread ones.
    searched = sorted(page.stored.search_rank for page in read)
    corrected = {correction.search_rank for correction in claim.corrections}
    listing = Listing([], [], claim.unread)
    quoted = {quote.page.stored.search_rank for quote in (*claim.quotes, claim.closest) if quote}
    first_of_origin: dict[int, int] = {}
    for place, page in enumerate(read, 1):
        ranked, row, twin = page.ranked, page.stored, None
        if ranked and ranked.origin is not None:
            twin = first_of_origin.setdefault(ranked.origin, place)
        moved = searched.index(row.search_rank) + 1 - place
        changed = row.search_rank in corrected and not row.added
        listed = Listed(page, place, moved, None if twin == place else twin, changed)
        leads = ranked and place <= _OPEN_PLACES.get(ranked.label, 0)
        shown = leads or row.search_rank in quoted or row.added or changed or page.is_flagged
        (listing.useful if shown else listing.others).append(listed)
    return listing


def leading_quotes(claim: ClaimResult) -> tuple[list[QuotedOrigin], list[QuotedOrigin]]:
    """What to read first, and the rest. The other side's strongest is always among the first."""
    quotes = list(claim.quotes)
    first = quotes[:2]
    sides = {quote.origin.stance for quote in first}
    first += ([quote for quote in quotes if quote.origin.stance not in sides] or quotes[2:])[:1]
    return first, [quote for quote in quotes if not any(quote is chosen for chosen in first)]


def corrections_with_pages(claim: ClaimResult) -> list[tuple[Correction, StoredPage | None]]:
    rows = {page.stored.search_rank: page.stored for page in claim.pages}
    return [(c, rows.get(c.search_rank or 0)) for c in claim.corrections]


def percent(probability: float) -> int:
    """Never 0 or 100: no model is that sure."""
    return min(max(round(100 * probability), 1), 99)


def with_names(passage: Passage) -> SafeString:
    parts, done = [], 0
    for start, end in sorted(passage.names):
        if start >= done:
            parts.append((passage.text[done:start], passage.text[start:end]))
            done = end
    marked = format_html_join("", '{}<mark class="name">{}</mark>', parts)
    return format_html("{}{}", marked, passage.text[done:])
