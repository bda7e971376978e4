"""Match each of a claim's pages against it once, and pick those that the cross-encoder scores."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from verification.engine.claims.claim import Claim
from verification.engine.claims.scope import scope_of
from verification.engine.evidence.documents import Document, Excerpt, share
from verification.engine.evidence.subject import Subject
from verification.engine.images.doubts import without_doubtful_figures
from verification.engine.retrieval.results import JOURNALIST, LINKED, Page
from verification.engine.tools import Tools

# Even a page with hardly a word of the claim is scored, since some say the same in other words.
_CROSS_ENCODED = 24  # pages; scoring the rest adds little
_DENIALS = 4


@dataclass(eq=False)
class MatchedPage:
    page: Page
    document: Document
    match: float  # with the claim, to go by keywords and the search's order alone

    @property
    def rank(self) -> int:
        return self.page.search_rank

    @property
    def lead(self) -> Excerpt:
        """Its best passage."""
        return self.document.excerpts[0]


class Matcher:
    """For one claim."""

    def __init__(self, claim: Claim, tools: Tools) -> None:
        self.claim, self.tools, self.scope = claim, tools, scope_of(claim)
        self.subject = Subject.of(self.scope.text, claim.language, self.scope.second_wording)
        self._matched: dict[int, MatchedPage] = {}  # by rank

    def match(self, page: Page) -> MatchedPage | None:
        """None for a page that has no text."""
        if not ((article := page.article) and article.text.strip()):
            return None
        known = self._matched.get(page.search_rank)
        if not known or known.page is not page:
            # A figure that may have been misread from pixels decides nothing.
            text = without_doubtful_figures(article.text) if article.from_pixels else article.text
            title = page.title or article.title
            document = Document(self.subject, text, title, self.tools.encoders)
            known = MatchedPage(page, document, _match(page, document))
            self._matched[page.search_rank] = known
        return known


def _match(page: Page, document: Document) -> float:
    return float(
        document.excerpts[0].coverage
        + 0.5 * share(document.terms_in(document.title))
        + 0.3 / np.sqrt(max(page.search_rank, 1))
        + 2 * (page.provider in (JOURNALIST, LINKED))
    )


Matched = TypeVar("Matched", bound=MatchedPage)


def to_cross_encode(pages: Iterable[Matched], awaited: int = 0) -> list[Matched]:
    """The likeliest first. A place is left for each page that is still awaited."""
    order = sorted(pages, key=lambda page: page.match, reverse=True)
    # The last page may be the debunk, and a denial shares few words with the claim.
    denials = [page for page in order if page.lead.disputes][:_DENIALS]
    return list(dict.fromkeys([*denials, *order]))[: max(_CROSS_ENCODED - awaited, 0)]
