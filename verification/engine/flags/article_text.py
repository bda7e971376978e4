"""One article, in the forms that the promotion and fabrication flags both read."""

import re
from functools import cached_property

import numpy as np

from verification.engine.encoders.inference import Encoders
from verification.engine.flags.hashing import characters, token_codes
from verification.engine.languages import in_language
from verification.engine.learning.heads import Array
from verification.engine.retrieval.results import Article
from verification.engine.text.normalise import normalise, single_spaced, tidy
from verification.engine.text.sentences import split_sentences

MOST_CHARACTERS = 12_000  # about 2,000 words; a tone shows long before that
WINDOW = 560  # characters: about the 128 tokens that the encoder takes
TOKEN = re.compile(r"\w+|[^\w\s]")

_LINE = 50  # words that fit in the encoder's tokens
_TYPOGRAPHY = str.maketrans("‘’“”„«»–—", '\'\'"""""--')
_MASKED_NUMBER = "*NUMBER*"  # as one public corpus writes them; it must not stand out
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class ArticleText:
    """Each form is worked out when a feature first asks for it, and once."""

    def __init__(self, article: Article, language: str, encoders: Encoders) -> None:
        self.article = article
        self.language = language
        self.encoders = encoders

    def part(self, tidied: str) -> "ArticleText":
        """Some of its own sentences, as a text."""
        part = ArticleText(Article(tidied), self.language, self.encoders)
        part.tidied = tidied
        return part

    @cached_property
    def tidied(self) -> str:
        """With its headline first, as the training sets have it."""
        text, title = self.article.text, self.article.title.strip()
        text = text if text.lstrip().startswith(title) else f"{title}\n{text}"
        text = tidy(text[:MOST_CHARACTERS]).replace(_MASKED_NUMBER, "10")
        pairs = in_language(self.language, "letters", "respelled")
        return text.translate({ord(pair[0]): pair[1] for pair in pairs})

    @cached_property
    def plain(self) -> str:
        return _NUMBER.sub("0", normalise(self.tidied))

    @cached_property
    def tokens(self) -> list[str]:
        return TOKEN.findall(self.plain)

    @cached_property
    def written(self) -> str:
        """With the capitals, accents and letters that `plain` folds together."""
        return _NUMBER.sub("0", single_spaced(self.tidied)).translate(_TYPOGRAPHY)

    @cached_property
    def written_tokens(self) -> list[str]:
        return TOKEN.findall(self.written)

    @cached_property
    def word_count(self) -> int:
        return sum(any(map(str.isalpha, word)) for word in self.tidied.split())

    @cached_property
    def letters(self) -> Array:
        return characters(self.plain)

    @cached_property
    def words(self) -> Array:
        return token_codes(self.tokens)

    @cached_property
    def written_letters(self) -> Array:
        return characters(self.written)

    @cached_property
    def written_words(self) -> Array:
        return token_codes(self.written_tokens)

    @cached_property
    def shapes(self) -> Array:
        """Capitals, figures and punctuation, with the words themselves left out."""
        return token_codes(map(_shape, TOKEN.findall(self.tidied)))

    @cached_property
    def sentences(self) -> list[str]:
        return [
            self.tidied[start:end] for start, end in split_sentences(self.tidied, self.language)
        ]

    @cached_property
    def meaning(self) -> Array:
        """The encoder is the slow part of a flag, so it reads only the start and the middle."""
        return _mean_direction(self.encoders.embed(self._windows(2)))

    @cached_property
    def opening(self) -> Array:
        """What the start alone means, at half the cost of `meaning`."""
        return _mean_direction(self.encoders.embed(self._windows(1)))

    @cached_property
    def word_vectors(self) -> Array:
        return _mean_direction(self.encoders.word_vectors(self._windows(12)))

    @cached_property
    def vocabulary(self) -> Array:
        """The mean vector of its distinct words, so that a repeated subject does not swamp it."""
        words = list(dict.fromkeys(self.written_tokens))
        lines = [" ".join(words[at : at + _LINE]) for at in range(0, len(words), _LINE)]
        sizes = np.array([line.count(" ") + 1 for line in lines], np.float32)
        return _mean_direction(self.encoders.word_vectors(lines) * sizes[:, None])

    def _windows(self, most: int) -> list[str]:
        line = single_spaced(self.tidied)
        count = max(1, min(most, round(len(line) / WINDOW)))
        starts = [line.rfind(" ", 0, len(line) * at // count) + 1 for at in range(count)]
        return [line[start : start + WINDOW] for start in starts]


def _shape(token: str) -> str:
    if not token.isalpha():
        return "0" if token[0].isalnum() else token
    if token[0].isupper():
        return "AA" if token[1:].isupper() else "A"
    return "a"


def _mean_direction(vectors: Array) -> Array:
    total = vectors.sum(axis=0)
    return np.asarray(total / max(float(np.linalg.norm(total)), 1e-9))
