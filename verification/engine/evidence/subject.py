"""A claim in the forms that evidence is matched against."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verification.engine.languages import tables
from verification.engine.learning.heads import Array
from verification.engine.text.language import detect_language
from verification.engine.text.normalise import normalise, single_spaced, tidy
from verification.engine.text.words import keywords, words_of_plain

_PIECE = 4  # letters; unlike stems, these also match a word's other forms and compounds
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Subject:
    text: str
    language: str
    second_wording: str = ""

    @classmethod
    def of(cls, text: str, language: str = "", second_wording: str = "") -> "Subject":
        plain = single_spaced(tidy(text))
        return cls(plain, language or detect_language(plain), second_wording)

    @cached_property
    def plain(self) -> str:
        return normalise(self.text)

    @cached_property
    def words(self) -> list[str]:
        return words_of_plain(self.plain)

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

    def pieces_in(self, plain_texts: Sequence[str]) -> Array:
        """The same for each run of a few letters in the claim. The texts are normalised."""
        found = [[piece in text for piece in self._pieces] for text in map(_letters, plain_texts)]
        return np.array(found, dtype=bool)

    @cached_property
    def _pieces(self) -> list[str]:
        letters = _letters(self.plain)
        return sorted({letters[at : at + _PIECE] for at in range(len(letters) - _PIECE + 1)})

    @cached_property
    def _second(self) -> "Subject | None":
        return Subject.of(self.second_wording) if self.second_wording.strip() else None

    def worded_in(self, language: str) -> "Subject | None":
        """The wording whose keywords a text in this language could share."""
        if language == self.language:
            return self
        return self._second if self._second and self._second.language == language else None


def _letters(plain: str) -> str:
    return f" {' '.join(_WORD.findall(plain))} "
