"""A page as the exact checks read it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from verification.engine.exact.findings import Span
from verification.engine.exact.wording import Wording
from verification.engine.text.normalise import normalise
from verification.engine.text.words import keywords

_FULL_STOP = re.compile(r"""[.!۔][\s"'“”»‘’)]*$""")


@dataclass(frozen=True)
class PageText:
    text: str
    title: str
    language: str
    published: date | None
    sentences: Sequence[Span]

    @cached_property
    def plain(self) -> list[str]:
        """Each sentence, normalised."""
        return [normalise(self.text[start:end]) for start, end in self.sentences]

    def closest(self, text: str, most: int) -> list[int]:
        """The indices of the sentences that have most of the text's rarer words, best first.

        This only looks for letters, and so spares a long page from being read word by word.
        """
        scores: dict[int, float] = defaultdict(float)
        for stem in dict.fromkeys(keywords(text, self.language)):
            letters = stem.removesuffix("i")  # the stem of "city" is "citi"
            having = [index for index, plain in enumerate(self.plain) if letters in plain]
            for index in having:
                scores[index] += len(having) ** -0.5
        return sorted(scores, key=lambda index: (-scores[index], index))[:most]

    def sentence_at(self, offset: int) -> int:
        return max(bisect_right(self.sentences, offset, key=lambda span: span[0]) - 1, 0)

    def stretch(self, first: int, last: int) -> Span:
        """From one sentence to another, as far as the page goes."""
        return self.sentences[max(first, 0)][0], self.sentences[min(last, len(self.plain) - 1)][1]

    def wording(self, span: Span) -> Wording:
        return Wording(self.text[span[0] : span[1]], self.language, span[0])

    def is_statement(self, span: Span) -> bool:
        """Whether it is a whole sentence that asks nothing, unlike a headline or a table's row."""
        text = self.text[span[0] : span[1]]
        return bool(_FULL_STOP.search(text[-6:])) and "|" not in text

    def setting(self, spans: Iterable[Span]) -> str:
        """The title, the opening and what surrounds these spans: the whole of a news story."""
        around = (self.text[max(start - 4000, 0) : end + 2000] for start, end in spans)
        return "\n".join([self.title, self.text[:1000], *dict.fromkeys(around)])
