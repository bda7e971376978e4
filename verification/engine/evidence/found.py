"""The pages that were found for one claim, each matched against it. Later stages work from this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verification.engine.evidence.desk_input import OF_NO_USE, DeskInput, SourceRating
from verification.engine.evidence.findings import PageLabel, PageNote
from verification.engine.evidence.indexed_text import indexed
from verification.engine.evidence.matcher import MatchedPage, Matcher, to_cross_encode
from verification.engine.evidence.origins import is_copy, number_origins
from verification.engine.evidence.page_notes import is_reliable, notes_on
from verification.engine.evidence.relevance import relevance_of
from verification.engine.evidence.subject import Subject
from verification.engine.exact.page_text import PageText
from verification.engine.retrieval.results import Page

_WEAKEST = 8  # of the cross-encoded pages; the rest are taken to score as they do
UNSCORED = -7.0  # about what the cross-encoder says of an unrelated text


@dataclass(eq=False)
class FoundPage(MatchedPage):
    """One page that has text, with all that is known of it before anything is read for a stance."""

    origin: int
    rating: SourceRating
    notes: tuple[PageNote, ...]
    corrected_label: PageLabel | None
    left_out: bool  # its passages are not read for a stance
    relevance: float = UNSCORED  # of its best passage, by the cross-encoder
    likely_relevance: float | None = None  # a guess at it, if the page was not cross-encoded

    @property
    def promise(self) -> float:
        """How likely its best passage is to say something about the claim."""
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
        matcher: Matcher,
        pages: Sequence[Page],
        desk: DeskInput | None = None,
        cross_encoded: bool = True,
    ) -> None:
        claim, self.desk = matcher.claim, desk or DeskInput()
        self.tools, self.scope, self.subject = matcher.tools, matcher.scope, matcher.subject
        parts = [Subject.of(part, self.scope.language) for part in self.scope.parts]
        self.statements = parts or [self.subject]  # each part of the claim, or else the whole
        matches = [(page, matcher.match(page)) for page in pages]
        self.unread = [page for page, matched in matches if not matched]
        read = [matched for _, matched in matches if matched]
        prints = [matched.document.index.fingerprint for matched in read]
        origins = number_origins([matched.page for matched in read], prints)
        own = indexed(self.desk.own_text, claim.language).fingerprint
        self.pages: list[FoundPage] = []
        for matched, origin, text in zip(read, origins, prints, strict=True):
            page = matched.page
            rating = self.desk.rating_of(page.url or "")
            copies_own = bool(self.desk.own_text) and is_copy(own, text)
            notes = notes_on(page, copies_own, rating, claim.made_on, self.desk)
            label = self.desk.page_labels.get(page.search_rank)
            left_out = (
                bool({PageNote.OWN_ARTICLE, PageNote.EXCLUDED} & set(notes))
                or (self.desk.exclude_later and PageNote.LATER in notes)
                or label in OF_NO_USE
            )
            self.pages.append(
                FoundPage(
                    page, matched.document, matched.match, origin, rating, notes, label, left_out
                )
            )
        if cross_encoded:
            self._score_leads()

    def _score_leads(self) -> None:
        chosen = to_cross_encode(self.pages)
        scores = relevance_of([found.lead for found in chosen], self.tools.encoders)
        for found, score in zip(chosen, scores.tolist(), strict=True):
            found.relevance = score
        for found in set(self.pages).difference(chosen):
            found.likely_relevance = float(np.median(scores[-_WEAKEST:]))
