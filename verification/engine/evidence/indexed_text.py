"""A page's sentences and words, worked out once for every claim and correction that needs them."""

import threading
from collections import defaultdict

from cachetools import TTLCache, cached

from verification.engine.evidence.origins import fingerprint
from verification.engine.languages import LANGUAGES
from verification.engine.text.language import detect_language
from verification.engine.text.normalise import normalise
from verification.engine.text.sentences import split_sentences
from verification.engine.text.words import keywords_of_plain

_KEPT_CHARACTERS = 3_000_000  # about ten checks' pages
_KEPT_SECONDS = 1800


class IndexedText:
    """`expected` is the claim's language, which wins where the text's own is in doubt."""

    def __init__(self, text: str, expected: str) -> None:
        self.text = text
        self.language = detect_language(text[:600], (expected, *LANGUAGES))
        self.spans = split_sentences(text, self.language) or [(0, len(text))]
        self.sentences = [text[start:end] for start, end in self.spans]
        self.plain = [normalise(sentence) for sentence in self.sentences]
        self.fingerprint = fingerprint(text)
        self._rows: dict[str, dict[str, list[int]]] = {}

    def rows_by_keyword(self, language: str) -> dict[str, list[int]]:
        """The sentences that have each keyword, with stems made as in this language."""
        if language not in self._rows:
            rows = defaultdict(list)
            for row, plain in enumerate(self.plain):
                for keyword in keywords_of_plain(plain, language):
                    rows[keyword].append(row)
            self._rows[language] = dict(rows)
        return self._rows[language]


@cached(
    TTLCache(_KEPT_CHARACTERS, _KEPT_SECONDS, getsizeof=lambda kept: len(kept.text) + 500),
    lock=threading.Lock(),
)
def indexed(text: str, expected: str) -> IndexedText:
    return IndexedText(text, expected)
