"""The pages that were found for one claim, each matched against it. Later stages work from this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verification.engine.claims.claim import Claim
from verification.engine.claims.scope import scope_of
from verification.engine.evidence.desk_input import OF_NO_USE, DeskInput, SourceRating
from verification.engine.evidence.documents import Document, Excerpt, share
from verification.engine.evidence.findings import PageLabel, PageNote
from verification.engine.evidence.indexed_text import indexed
from verification.engine.evidence.origins import is_copy, number_origins
from verification.engine.evidence.page_notes import is_reliable, notes_on
from verification.engine.evidence.relevance import relevance_of
from verification.engine.evidence.subject import Subject
from verification.engine.exact.page_text import PageText
from verification.engine.images.doubts import without_doubtful_figures
from verification.engine.retrieval.results import JOURNALIST, LINKED, Article, Page
from verification.engine.tools import Tools

# Even a page with hardly a word of the claim is scored, since some say the same in other words.
CROSS_ENCODED = 24  # pages; scoring the rest adds little
_DENIALS = 4
_WEAKEST = 8  # of those pages; the rest are taken to score as they do
UNSCORED = -7.0  # about what the cross-encoder says of an unrelated text


@dataclass(eq=False)
class FoundPage:
    """One page that has text, with all that is known of it before anything is read for a stance."""

    page: Page
    document: Document
    origin: int
    rating: SourceRating
    notes: tuple[PageNote, ...]
    corrected_label: PageLabel | None
    left_out: bool  # its passages are not read for a stance
    relevance: float = UNSCORED  # of its best passage, by the cross-encoder
    likely_relevance: float | None = None  # a guess at it, if the page was not cross-encoded

    @property
    def rank(self) -> int:
        return self.page.search_rank

    @property
    def lead(self) -> Excerpt:
        """Its best passage."""
        return self.document.excerpts[0]

    @cached_property
    def match(self) -> float:
        """How well it matches the claim, to go by keywords and the search's order alone."""
        return float(
            self.lead.coverage
            + 0.5 * share(self.document.terms_in(self.document.title))
            + 0.3 / np.sqrt(max(self.rank, 1))
            + 2 * (self.page.provider in (JOURNALIST, LINKED))
        )

    @property
    def promise(self) -> float:
        """How likely that passage is to say something about the claim."""
        return self.relevance + 4 * self.lead.coverage

    @property
    def counts(self) -> bool:
        """If not, its stance is shown, and settles nothing."""
        return not {PageNote.SOCIAL, PageNote.IMAGE, PageNote.UNRELIABLE} & set(self.notes)

    @property
    def reliable(self) -> bool:
        return self.counts and is_reliable(self.page, self.rating)

    @cached_property
    def exact_text(self) -> PageText:
        document, article = self.document, self.page.article
        day = article.published if article else None
        return PageText(document.text, document.title, document.language, day, document.spans)


class Evidence:
    def __init__(
        self,
        claim: Claim,
        pages: Sequence[Page],
        tools: Tools,
        desk: DeskInput | None = None,
        cross_encoded: bool = True,
    ) -> None:
        self.tools, self.desk, self.scope = tools, desk or DeskInput(), scope_of(claim)
        self.subject = Subject.of(self.scope.text, claim.language, self.scope.second_wording)
        parts = [Subject.of(part, self.scope.language) for part in self.scope.parts]
        self.statements = parts or [self.subject]  # each part of the claim, or else the whole
        self.unread = [p for p in pages if not (p.article and p.article.text.strip())]
        read = [
            (
                p,
                Document(
                    self.subject, _sure(p.article), p.title or p.article.title, tools.encoders
                ),
            )
            for p in pages
            if p.article and p.article.text.strip()
        ]
        prints = [document.index.fingerprint for _, document in read]
        origins = number_origins([page for page, _ in read], prints)
        own = indexed(self.desk.own_text, claim.language).fingerprint
        self.pages: list[FoundPage] = []
        for (page, document), origin, text in zip(read, origins, prints, strict=True):
            rating = self.desk.rating_of(page.url or "")
            copies_own = bool(self.desk.own_text) and is_copy(own, text)
            notes = notes_on(page, copies_own, rating, claim.made_on, self.desk)
            label = self.desk.page_labels.get(page.search_rank)
            left_out = (
                bool({PageNote.OWN_ARTICLE, PageNote.EXCLUDED} & set(notes))
                or (self.desk.exclude_later and PageNote.LATER in notes)
                or label in OF_NO_USE
            )
            self.pages.append(FoundPage(page, document, origin, rating, notes, label, left_out))
        if cross_encoded:
            self._score_leads()

    def _score_leads(self) -> None:
        order = sorted(self.pages, key=lambda page: page.match, reverse=True)
        # The last page may be the debunk, and a denial shares few words with the claim.
        denials = [found for found in order if found.lead.disputes][:_DENIALS]
        chosen = list(dict.fromkeys([*denials, *order]))[:CROSS_ENCODED]
        scores = relevance_of([found.lead for found in chosen], self.tools.encoders)
        for found, score in zip(chosen, scores.tolist(), strict=True):
            found.relevance = score
        for found in set(order).difference(chosen):
            found.likely_relevance = float(np.median(scores[-_WEAKEST:]))


def _sure(article: Article) -> str:
    """Its text. A figure that may have been misread from pixels decides nothing."""
    return without_doubtful_figures(article.text) if article.from_pixels else article.text
