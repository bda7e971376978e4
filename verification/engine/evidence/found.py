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
from verification.engine.evidence.origins import fingerprint, number_origins
from verification.engine.evidence.page_notes import is_reliable, notes_on
from verification.engine.evidence.relevance import Relevance
from verification.engine.evidence.subject import Subject
from verification.engine.exact.page import PageText
from verification.engine.retrieval.results import JOURNALIST, Page
from verification.engine.tools import Tools

CROSS_ENCODED = 24  # pages; the rest match so few of the claim's words that it would add little
_DENIALS = 4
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

    @property
    def rank(self) -> int:
        return self.page.search_rank

    @property
    def lead(self) -> Excerpt:
        """Its best passage."""
        return self.document.excerpts[0]

    @property
    def promise(self) -> float:
        """How likely that passage is to say something about the claim."""
        return self.relevance + 4 * self.lead.coverage

    @property
    def counts(self) -> bool:
        """If not, its stance is shown, and settles nothing."""
        return not {PageNote.SOCIAL, PageNote.UNRELIABLE} & set(self.notes)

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
        self, claim: Claim, pages: Sequence[Page], tools: Tools, desk: DeskInput | None = None
    ) -> None:
        self.tools, self.desk, self.scope = tools, desk or DeskInput(), scope_of(claim)
        self.subject = Subject.of(self.scope.text, claim.language, self.scope.second_wording)
        self.relevance = Relevance(tools.encoders)
        read = [(p, p.article) for p in pages if p.article and p.article.text.strip()]
        self.unread = [p for p in pages if not (p.article and p.article.text.strip())]
        prints = [fingerprint(article.text) for _, article in read]
        origins = number_origins([page for page, _ in read], prints)
        self.pages: list[FoundPage] = []
        for (page, article), origin, text in zip(read, origins, prints, strict=True):
            title = page.title or article.title
            rating = self.desk.rating_of(page.url or "")
            notes = notes_on(page, text, rating, claim.made_on, self.desk)
            label = self.desk.page_labels.get(page.search_rank)
            left_out = (
                bool({PageNote.OWN_ARTICLE, PageNote.EXCLUDED} & set(notes))
                or (self.desk.exclude_later and PageNote.LATER in notes)
                or label in OF_NO_USE
            )
            document = Document(self.subject, article.text, title, tools.encoders)
            self.pages.append(FoundPage(page, document, origin, rating, notes, label, left_out))
        self._score_leads()

    def _score_leads(self) -> None:
        def match(found: FoundPage) -> float:
            return float(
                found.lead.coverage
                + 0.5 * share(found.document.terms_in(found.document.title))
                + 0.3 / np.sqrt(max(found.rank, 1))
                + 2 * (found.page.provider == JOURNALIST)
            )

        order = sorted(self.pages, key=match, reverse=True)
        # The last page may be the debunk, and a denial shares few words with the claim.
        denials = [found for found in order if found.lead.disputes][:_DENIALS]
        chosen = list(dict.fromkeys([*denials, *order]))[:CROSS_ENCODED]
        scores = self.relevance.of([found.lead for found in chosen])
        for found, score in zip(chosen, scores.tolist(), strict=True):
            found.relevance = score
