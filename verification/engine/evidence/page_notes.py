"""What a page's source and date mean for its weight as evidence."""

from datetime import date, timedelta

from verification.engine.evidence.desk_input import DeskInput, SourceRating
from verification.engine.evidence.findings import PageNote
from verification.engine.retrieval.results import JOURNALIST, LIBRARY, Page
from verification.engine.retrieval.urls import is_social, page_key

LOW_QUALITY = 0.3  # a site rated under this settles nothing
HIGH_QUALITY = 0.7  # and one rated this or more is taken at its word
MUCH_OLDER = timedelta(days=365)


def notes_on(
    page: Page, copies_own: bool, rating: SourceRating, made_on: date | None, desk: DeskInput
) -> tuple[PageNote, ...]:
    published = page.article.published if page.article else None
    age = made_on - published if made_on and published else timedelta(0)
    urls = (page.url, page.article.canonical_url if page.article else None)
    own_key = page_key(desk.own_url) if desk.own_url else None
    applies = {
        PageNote.OWN_ARTICLE: copies_own or own_key in [page_key(url) for url in urls if url],
        PageNote.EXCLUDED: page.search_rank in desk.excluded,
        PageNote.SOCIAL: is_social(page.url or ""),
        PageNote.IMAGE: bool(page.article and page.article.is_image),
        PageNote.UNRELIABLE: rating.quality is not None and rating.quality < LOW_QUALITY,
        PageNote.LATER: age < timedelta(0),
        PageNote.MUCH_OLDER: age > MUCH_OLDER,
    }
    return tuple(note for note, holds in applies.items() if holds)


def is_reliable(page: Page, rating: SourceRating) -> bool:
    """A well-rated site, or the newsroom's own material: its library, files and notes.

    A link that a journalist adds may be where the claim appeared, so it gets no such trust.
    """
    if rating.quality is not None and rating.quality >= HIGH_QUALITY:
        return True
    return page.provider == LIBRARY or (page.provider == JOURNALIST and not page.url)
