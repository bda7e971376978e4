"""A claim in the forms that evidence is matched against."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verification.engine.languages import tables
from verification.engine.learning.heads import Array
from verification.engine.text.language import detect_language
from verification.engine.text.normalise import normalise, tidy
from verification.engine.text.words import keywords


@dataclass(frozen=True)
class Subject:
    text: str
    language: str
    second_wording: str = ""

    @classmethod
    def of(cls, text: str, language: str = "", second_wording: str = "") -> "Subject":
        plain = " ".join(tidy(text).split())
        return cls(plain, language or detect_language(plain), second_wording)

    @cached_property
    def plain(self) -> str:
        return normalise(self.text)

    @property
    def opposite(self) -> str:
        opening = tables(self.language).get("evidence", {}).get("untrue", "Not true:")
        return f"{opening} {self.text}"

    @cached_property
    def terms(self) -> dict[str, int]:
        """Each distinct keyword, and its place among them."""
        distinct = dict.fromkeys(keywords(self.text, self.language))
        return {term: place for place, term in enumerate(distinct)}

    def hits(self, texts: Sequence[str]) -> Array:
        """A row for each text, saying which of the keywords it has."""
        terms = self.terms
        found = [
            row * len(terms) + terms[term]
            for row, text in enumerate(texts)
            for term in terms.keys() & keywords(text, self.language)
        ]
        table = np.zeros((len(texts), len(terms)), dtype=bool)
        table.flat[found] = True
        return table

    @cached_property
    def _second(self) -> "Subject | None":
        return Subject.of(self.second_wording) if self.second_wording.strip() else None

    def worded_in(self, language: str) -> "Subject | None":
        """The wording whose keywords a text in this language could share."""
        if language == self.language:
            return self
        return self._second if self._second and self._second.language == language else None
