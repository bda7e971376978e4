"""Choose what a reader is given: a page's title, and the sentences that together cover a claim."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from verification.engine.evidence.cues import count_cues, is_question
from verification.engine.evidence.documents import Document, Excerpt, rarity
from verification.engine.learning.heads import Array
from verification.engine.text.normalise import normalise, single_spaced, tidy
from verification.engine.text.quantities.agreement import align_quantities

SENTENCES = 3
_SHORTLIST = 120  # of a long page's sentences, by the claim's keywords
_CHARACTERS = 900  # more would be cut off by the reader
_TITLE_CHARACTERS = 160
_CROSS_ENCODED = 10  # sentences
_COVERED = 0.25  # what a piece of the claim is still worth once a chosen sentence has it
_LEAST_GAIN = 0.07  # of the claim; a sentence that adds less only distracts the reader
_RIVAL = 0.35  # of the claim; a sentence that covers less is about something else


@dataclass(frozen=True, eq=False)
class Premise:
    """Sentences from anywhere on one page. `focus` is the one that matches the claim best."""

    document: Document
    rows: tuple[int, ...]
    focus: int
    coverage: float  # the share of the claim that they and the title cover
    focus_coverage: float

    @cached_property
    def excerpts(self) -> list[Excerpt]:
        """The sentences as unbroken passages, the one with the focus first."""
        runs = np.split(self.rows, np.flatnonzero(np.diff(self.rows) > 1) + 1)
        found = [self.document.excerpt(int(run[0]), int(run[-1])) for run in runs]
        return sorted(found, key=lambda excerpt: not excerpt.first <= self.focus <= excerpt.last)

    @cached_property
    def body(self) -> str:
        return single_spaced(tidy(" ".join(self.document.sentences[row] for row in self.rows)))

    @cached_property
    def text(self) -> str:
        """As the reader gets it. It cannot tell that 0.24 billion is 240 million, so a figure
        that agrees by value is spelt as the claim spells it."""
        document, claim = self.document, self.document.subject
        title = single_spaced(tidy(document.title))[:_TITLE_CHARACTERS]
        if is_question(title, document.language) or title in self.body:
            title = ""
        body = align_quantities(claim.text, claim.language, self.body, document.language)
        return f"{title.rstrip('.')}. {body}" if title else body

    @cached_property
    def narrowed(self) -> "Premise":
        """The focus alone, with its context."""
        rows = tuple(sorted(_with_context(self.document, self.focus)))
        return Premise(self.document, rows, self.focus, self.focus_coverage, self.focus_coverage)


class Coverage:
    """How much of the claim each sentence of a page covers, rare pieces counting most."""

    def __init__(self, document: Document, left_out: Collection[int] = ()) -> None:
        self._document, self._left_out = document, set(left_out)
        order = np.argsort(-document.matches, kind="stable").tolist()
        self._rows = sorted([row for row in order if row not in self._left_out][:_SHORTLIST])
        texts = [normalise(document.title), *(document.index.plain[row] for row in self._rows)]
        table = document.subject.pieces_in(texts)
        self._in_title, self._has = table[0], table[1:]
        self._weights = rarity(self._has)

    def best(self) -> Premise | None:
        """Sentences are added one at a time, each covering most of what is still uncovered."""
        if not self._rows:
            return None
        if self._document.foreign:
            return self._by_meaning()
        worth = self._weights * np.where(self._in_title, 0.5, 1)
        chosen: list[int] = []
        for _ in range(min(SENTENCES, len(self._rows))):
            gains = self._has @ worth
            gains[chosen] = -1
            at = int(gains.argmax())
            if chosen and (gains[at] < _LEAST_GAIN or self._length([*chosen, at]) > _CHARACTERS):
                break
            chosen.append(at)
            worth = np.where(self._has[at], worth * _COVERED, worth)
        return self._premise(chosen)

    def whole(self) -> Premise:
        """Every sentence, for a text that is short enough."""
        premise = self.best()
        assert premise
        return replace(premise, rows=tuple(self._rows))

    def rival(self, premise: Premise) -> Premise | None:
        """The closest other sentence that denies or doubts something, however far away it is."""
        document, shares = self._document, self._has @ self._weights
        for at in np.argsort(-shares, kind="stable").tolist():
            if shares[at] < _RIVAL:
                break
            plain = document.index.plain[self._rows[at]]
            if self._rows[at] not in premise.rows and any(
                count_cues(cue, plain, document.language)
                for cue in ("denial", "unproven", "negation")
            ):
                return self._premise([at])
        return None

    def alternatives(self, premise: Premise) -> list[Premise]:
        """Other choices, for when the claim's own words lead to the wrong sentences: those that
        the cross-encoder prefers, and the best of those that are left."""
        document = self._document
        if document.foreign:
            return []
        closest = np.argsort(-(self._has @ self._weights), kind="stable")[:_CROSS_ENCODED]
        texts = [tidy(document.sentences[self._rows[at]]) for at in closest]
        scores = document.encoders.relevance([(document.subject.text, text) for text in texts])
        preferred = self._premise(closest[np.argsort(-scores, kind="stable")[:2]].tolist())
        rest = Coverage(document, {*self._left_out, *premise.rows}).best()
        return [other for other in (preferred, rest) if other and other.rows != premise.rows]

    def _by_meaning(self) -> Premise:
        rows = sorted(self._rows, key=lambda row: -self._document.matches[row])[:2]
        share = self._document.excerpt(rows[0], rows[0]).coverage
        return Premise(self._document, self._in_context(rows), rows[0], share, share)

    def _premise(self, chosen: list[int]) -> Premise:
        rows = [self._rows[at] for at in chosen]
        covered: Array = self._has[chosen].any(axis=0) | self._in_title
        alone = self._has[chosen[0]] @ self._weights
        return Premise(
            self._document, self._in_context(rows), rows[0], float(covered @ self._weights), alone
        )

    def _in_context(self, rows: list[int]) -> tuple[int, ...]:
        kept = set(rows)
        for row in (near for own in rows for near in _with_context(self._document, own)):
            length = sum(len(self._document.sentences[other]) for other in kept | {row})
            if length <= _CHARACTERS and row not in self._left_out:
                kept.add(row)
        return tuple(sorted(kept))

    def _length(self, chosen: list[int]) -> int:
        return sum(len(self._document.sentences[self._rows[at]]) for at in chosen)


def _with_context(document: Document, row: int) -> Iterator[int]:
    """The sentence, the one that says who "he" or "the city" is, and the reply that follows it."""
    sentences, language = document.sentences, document.language
    yield row
    opening = " ".join(document.index.plain[row].split()[:2])
    if row and (
        count_cues("leaning", opening, language) or is_question(sentences[row - 1], language)
    ):
        yield row - 1
    if row + 1 < len(sentences) and (
        is_question(sentences[row], language) or document.denies(row + 1)
    ):
        yield row + 1
