"""Match a page's sentences against a claim, and cut the passages worth a closer look."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

import numpy as np

from verification.engine.encoders.inference import Encoders
from verification.engine.evidence.cues import count_cues, is_question
from verification.engine.evidence.indexed_text import indexed
from verification.engine.evidence.subject import Subject
from verification.engine.learning.heads import Array
from verification.engine.text.normalise import single_spaced, tidy

PASSAGE_CHARACTERS = 420  # neighbours join a sentence up to this length
ON_TOPIC = 0.4  # of the claim's keywords
_FOREIGN_SENTENCES = 80  # in another language, matching by meaning is too dear for more
_OPENING = 6000  # characters; a page has said what it is about by then
_SHORT_SENTENCE = 60
_SHORTLIST = 8
_DENIAL_BONUS = 0.15  # a debunk's denial shares fewer words with the claim than its quote of it


class Document:
    """One text, read against one claim."""

    def __init__(self, subject: Subject, text: str, title: str, encoders: Encoders) -> None:
        self.text, self.title, self.encoders = text, title, encoders
        self.index = index = indexed(text, subject.language)
        self.language, self.spans, self.sentences = index.language, index.spans, index.sentences
        self._match(subject)

    def against(self, subject: Subject) -> "Document":
        """The same text, read against another wording, such as one part of the claim."""
        other = copy(self)
        for name in ("weights", "matches", "excerpts"):
            vars(other).pop(name, None)
        other._match(subject)
        return other

    def _match(self, subject: Subject) -> None:
        wording = subject.worded_in(self.language)
        self.foreign = wording is None
        self.subject = wording or subject
        rows = self.index.rows_by_keyword(self.subject.language)
        self.hits = np.zeros((len(self.sentences), len(self.subject.terms)), dtype=bool)
        for term, place in self.subject.terms.items():
            self.hits[rows.get(term, []), place] = True

    @property
    def opening(self) -> str:
        return self.text[:_OPENING]

    def terms_in(self, text: str) -> Array:
        """For each of the claim's keywords, whether the text has it."""
        return np.asarray(self.subject.hits([text])[0])

    def terms_within(self, first: int = 0, stop: int | None = None) -> Array:
        """The same for these sentences together; by default, for the whole page."""
        return np.asarray(self.hits[first:stop].any(axis=0))

    @cached_property
    def weights(self) -> Array:
        """Keywords that are rare on this page count for more. The weights add up to one."""
        return rarity(self.hits)

    @cached_property
    def matches(self) -> Array:
        """How well each sentence matches the claim, from 0 to about 1."""
        matches = self.hits @ self.weights
        if self.foreign:
            texts = [self.subject.text, *map(tidy, self.sentences[:_FOREIGN_SENTENCES])]
            vectors = self.encoders.word_vectors(texts)
            matches[:_FOREIGN_SENTENCES] += vectors[1:] @ vectors[0]
        return np.asarray(matches)

    @cached_property
    def excerpts(self) -> list["Excerpt"]:
        """Passages that do not overlap, the best match first."""
        best = np.argsort(-self.matches, kind="stable")[:_SHORTLIST]
        chosen: list[Excerpt] = []
        for excerpt in sorted(map(self._around, best.tolist()), key=self._promise, reverse=True):
            if not any(map(excerpt.overlaps, chosen)):
                chosen.append(excerpt)
        return chosen

    def between(self, start: int, end: int) -> "Excerpt":
        """The passage made of the sentences that these character offsets touch."""
        first = min(bisect_right(self.spans, start, key=itemgetter(1)), len(self.spans) - 1)
        last = max(bisect_left(self.spans, end, key=itemgetter(0)) - 1, first)
        return self.excerpt(first, last)

    def excerpt(self, first: int, last: int) -> "Excerpt":
        return Excerpt(self, first, last, first + int(self.matches[first : last + 1].argmax()))

    def denies(self, row: int) -> bool:
        return bool(count_cues("denial", self.index.plain[row], self.language))

    def _around(self, focus: int) -> "Excerpt":
        first = last = focus
        for row in self._neighbours(focus):
            wider = min(first, row), max(last, row)
            fits = self.spans[wider[1]][1] - self.spans[wider[0]][0] <= PASSAGE_CHARACTERS
            answers = row == last + 1 and is_question(self.sentences[last], self.language)
            if answers or (fits and self._adds(row, first, last)):
                first, last = wider
            if answers and not fits:
                break
        return Excerpt(self, first, last, focus)

    def _neighbours(self, focus: int) -> Iterator[int]:
        return (row for row in (focus + 1, focus - 1, focus + 2) if 0 <= row < len(self.spans))

    def _adds(self, row: int, first: int, last: int) -> bool:
        return bool(
            (self.hits[row] & ~self.terms_within(first, last + 1)).any()
            or self.denies(row)
            or self.spans[last][1] - self.spans[first][0] < _SHORT_SENTENCE
        )

    def _promise(self, excerpt: "Excerpt") -> float:
        whole = 0 if self.foreign else excerpt.hits @ self.weights
        denial = _DENIAL_BONUS * bool(count_cues("denial", excerpt.plain, self.language))
        # A headline or a menu entry repeats the claim's words and says little about it.
        brevity = 0.2 * max(0, 1 - len(excerpt.text) / (2 * _SHORT_SENTENCE))
        return float(0.6 * whole + 0.4 * self.matches[excerpt.focus] + denial - brevity)


@dataclass(frozen=True)
class Excerpt:
    """Consecutive sentences of a document. `focus` is the one that matches the claim best."""

    document: Document
    first: int
    last: int
    focus: int

    @property
    def start(self) -> int:
        return self.document.spans[self.first][0]

    @property
    def end(self) -> int:
        return self.document.spans[self.last][1]

    @property
    def text(self) -> str:
        return self.document.text[self.start : self.end]

    def overlaps(self, other: "Excerpt") -> bool:
        return self.document is other.document and self.start < other.end and other.start < self.end

    @cached_property
    def tidied(self) -> str:
        return single_spaced(tidy(self.text))

    @cached_property
    def plain(self) -> str:
        return " ".join(self.document.index.plain[self.first : self.last + 1])

    @cached_property
    def disputes(self) -> bool:
        """Whether it is on the claim's topic, and calls something untrue."""
        denies = count_cues("denial", self.plain, self.document.language)
        return bool(denies) and self.coverage >= ON_TOPIC

    @cached_property
    def hits(self) -> Array:
        return self.document.terms_within(self.first, self.last + 1)

    @cached_property
    def coverage(self) -> float:
        """The share of the claim's keywords that it has; across languages, an estimate of that."""
        if not self.document.foreign:
            return share(self.hits)
        claim, text = self.document.encoders.embed([self.document.subject.text, self.tidied])
        return float(np.clip((claim @ text - 0.15) / 0.75, 0, 1))


def share(found: Array) -> float:
    return float(found.mean()) if len(found) else 0.0


def rarity(hits: Array) -> Array:
    """Inverse document frequencies of the columns of a table of hits, scaled to add up to one."""
    weights = np.log(2 + len(hits) / (1 + hits.sum(axis=0)))
    return np.asarray(weights / max(weights.sum(), 1e-9))
