"""Whether a page may speak on a claim at all, and which origin it speaks for."""

from dataclasses import dataclass
from datetime import timedelta

from verification.engine.evidence.dossier import Dossier
from verification.engine.evidence.findings import PageLabel, PageNote
from verification.engine.evidence.origins import fingerprint, is_copy, number_origins
from verification.engine.retrieval.results import Page
from verification.engine.retrieval.urls import is_social, page_key

LOW_QUALITY = 0.3
MUCH_OLDER = timedelta(days=365)


@dataclass(frozen=True)
class Standing:
    origin: int
    notes: tuple[PageNote, ...]
    heard: bool  # if not, its passages are not read for a stance

    @property
    def counts(self) -> bool:
        """If not, its stance is shown, and settles nothing."""
        return not {PageNote.SOCIAL, PageNote.UNRELIABLE} & set(self.notes)


def standings(dossier: Dossier) -> list[Standing]:
    desk_input = dossier.desk_input
    prints = [fingerprint(document.text) for document in dossier.documents]
    own = fingerprint(desk_input.own_text) if desk_input.own_text else None
    found = []
    origins = number_origins(dossier.pages, prints)
    for page, origin, text in zip(dossier.pages, origins, prints, strict=True):
        notes = _notes(dossier, page, copies_own=own is not None and is_copy(own, text))
        corrected = desk_input.page_labels.get(page.search_rank)
        silenced = (
            PageNote.OWN_ARTICLE in notes
            or PageNote.EXCLUDED in notes
            or (desk_input.exclude_later and PageNote.LATER in notes)
            or corrected in (PageLabel.NOT_USEFUL, PageLabel.NOT_RELEVANT)
        )
        found.append(Standing(origin, notes, heard=not silenced))
    return found


def _notes(dossier: Dossier, page: Page, copies_own: bool) -> tuple[PageNote, ...]:
    desk_input, made_on = dossier.desk_input, dossier.claim.made_on
    published = page.article.published if page.article else None
    age = made_on - published if made_on and published else timedelta(0)
    urls = (page.url, page.article.canonical_url if page.article else None)
    own_key = page_key(desk_input.own_url) if desk_input.own_url else None
    quality = dossier.rating(page).quality
    applies = {
        PageNote.OWN_ARTICLE: copies_own or own_key in [page_key(url) for url in urls if url],
        PageNote.EXCLUDED: page.search_rank in desk_input.excluded,
        PageNote.SOCIAL: is_social(page.url or ""),
        PageNote.UNRELIABLE: quality is not None and quality < LOW_QUALITY,
        PageNote.LATER: age < timedelta(0),
        PageNote.MUCH_OLDER: age > MUCH_OLDER,
    }
    return tuple(note for note, holds in applies.items() if holds)
