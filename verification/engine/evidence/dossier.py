"""All the pages found for one claim, read against it. Every later stage works from this."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from verification.engine.claims.claim import Claim, Focus
from verification.engine.claims.kinds import attribution
from verification.engine.evidence.desk_input import DeskInput, SourceRating
from verification.engine.evidence.documents import Document, Excerpt, share
from verification.engine.evidence.published import Segments
from verification.engine.evidence.relevance import Relevance
from verification.engine.evidence.subject import Subject
from verification.engine.learning.heads import Array
from verification.engine.retrieval.results import JOURNALIST, Page
from verification.engine.retrieval.urls import site_of
from verification.engine.tools import Tools

CROSS_ENCODED = 24  # pages; the rest match so few of the claim's words that it would add little
_DENIALS = 4
UNSCORED = -7.0  # about what the cross-encoder says of an unrelated text


class Dossier:
    """`pages`, `documents` and `leads` are parallel, and leave out the pages without text."""

    def __init__(
        self, claim: Claim, pages: Sequence[Page], tools: Tools, desk_input: DeskInput | None = None
    ) -> None:
        self.claim, self.tools, self.desk_input = claim, tools, desk_input or DeskInput()
        self.attribution = attribution(claim.text, claim.language)
        self.claimant, wording = claim.claimant, claim.text
        if self.attribution and claim.focus is Focus.CONTENT:
            self.claimant, wording = self.attribution.speaker, self.attribution.content
        self.subject = Subject.of(wording, claim.language, claim.second_wording)
        self.relevance = Relevance(tools.encoders)
        self.pages: list[Page] = []
        self.documents: list[Document] = []
        self.unread: list[Page] = []
        for page in pages:
            text, title = (page.article.text, page.article.title) if page.article else ("", "")
            if text.strip():
                self.pages.append(page)
                self.documents.append(
                    Document(self.subject, text, page.title or title, tools.encoders)
                )
            else:
                self.unread.append(page)

    @cached_property
    def leads(self) -> list[Excerpt]:
        """Each page's best passage."""
        return [document.excerpts[0] for document in self.documents]

    @cached_property
    def lead_relevance(self) -> Array:
        matches = [
            lead.coverage
            + 0.5 * share(lead.document.terms_in(lead.document.title))
            + 0.3 / np.sqrt(max(page.search_rank, 1))
            + 2 * (page.provider == JOURNALIST)
            for page, lead in zip(self.pages, self.leads, strict=True)
        ]
        order = np.argsort(-np.array(matches), kind="stable").tolist()
        # The last page may be the debunk, and a denial shares few words with the claim.
        denials = [at for at in order if self.leads[at].disputes][:_DENIALS]
        chosen = list(dict.fromkeys([*denials, *order]))[:CROSS_ENCODED]
        scores = np.full(len(self.pages), UNSCORED)
        scores[chosen] = self.relevance.of([self.leads[at] for at in chosen])
        return scores

    @cached_property
    def promise(self) -> Array:
        """How likely each page's best passage is to say something about the claim."""
        return self.lead_relevance + [4 * lead.coverage for lead in self.leads]

    @cached_property
    def segments(self) -> list[Segments]:
        return [Segments(document, self.tools) for document in self.documents]

    def rating(self, page: Page) -> SourceRating:
        return self.desk_input.ratings.get(site_of(page.url or "")) or SourceRating()

    def popularity(self, page: Page) -> float:
        """From 0, for a site that no list names, to 1."""
        place = self.rating(page).popularity
        return float(max(0, 1 - np.log10(max(place, 1)) / 7)) if place else 0.0
