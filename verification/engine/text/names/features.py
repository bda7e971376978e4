"""The name tagger's view of a sentence: one row of hashed features a token."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from verification.engine.languages import in_any_language
from verification.engine.learning.heads import Matrix
from verification.engine.learning.model import Model
from verification.engine.text.names.gazetteer import cue_of, places
from verification.engine.text.names.sounds import lacks
from verification.engine.text.names.vocabulary import key_of
from verification.engine.text.normalise import normalise
from verification.engine.text.stopwords import STOP_WORDS
from verification.engine.text.terms import lexicon

WIDTH = 2**18
GROUPS = ("spelling", "shape", "vocabulary", "gazetteer")
_OFFSETS = (-2, -1, 0, 1, 2)
_SHORTEST_PREFIX = 4
OPENERS = frozenset('.!?:"“«(-–—|¿¡')  # after these, any word may have a capital
OF, IN = (frozenset(map(normalise, in_any_language("names", key))) for key in ("of", "in"))


class TokenisedSentence(NamedTuple):
    tokens: Sequence[str]
    language: str
    spelling: bool = True  # off, it stands in for a language that has no training data


class _WordFeatures(NamedTuple):
    plain: str
    outline: str  # its shape and its sort, coarse enough to combine with its neighbours'
    columns: tuple[tuple[int, ...], ...]  # as seen from each of the offsets


def has_case(tokens: Sequence[str]) -> bool:
    """Whether capitals mean anything here. In lower case, CAPITALS or Title Case they do not."""
    cased = [token for token in tokens if token.lower() != token.upper()]
    lower = [token for token in cased if token.islower()]
    if 2 * len(cased) < sum(map(str.isalpha, tokens)) or len(lower) == len(cased):
        return False
    if all(map(str.isupper, cased)):
        return False
    capitals = len(cased) - len(lower)
    # A headline leaves only its short words in lower case.
    return capitals < 4 or capitals < 2 * len(lower) or any(len(token) > 4 for token in lower)


def _column(feature: str) -> int:
    return zlib.crc32(feature.encode()) % WIDTH


class Features:
    """Most features depend on one word alone, so they are worked out once a word."""

    def __init__(self, model: Model) -> None:
        self._groups = model.card.groups
        # The spelling of any other language would only meet these ones' weights by chance.
        self._learnt = model.card.languages
        keys, traits = (
            model.arrays.get(name, np.zeros(0)) for name in ("word_keys", "word_traits")
        )
        self._vocabulary = dict(zip(keys.tolist(), map(tuple, traits.tolist()), strict=True))
        self._word = lru_cache(maxsize=50_000)(self._describe)

    def matrix(self, sentences: Sequence[TokenisedSentence]) -> Matrix:
        from scipy.sparse import csr_matrix

        rows = [row for sentence in sentences for row in self._rows(sentence)]
        ends = np.cumsum([0, *map(len, rows)])
        columns = np.fromiter(chain.from_iterable(rows), dtype=np.int32, count=ends[-1])
        ones = np.ones(len(columns), dtype=np.float32)
        return csr_matrix((ones, columns, ends), shape=(len(rows), WIDTH))

    def _rows(self, sentence: TokenisedSentence) -> list[tuple[int, ...]]:
        tokens, language, spelling = sentence
        cased = has_case(tokens)
        row: list[_WordFeatures] = []
        for token in ["", "", *tokens, "", ""]:
            opens = cased and (len(row) < 3 or row[-1].plain in OPENERS)
            row.append(self._word(token, language, cased, opens, spelling))
        in_place = self._in_place([word.plain for word in row], language)
        rows = []
        for at in range(2, len(row) - 2):
            left, word, right = row[at - 1].outline, row[at].outline, row[at + 1].outline
            joint = [f"<{left} {word}", f">{word} {right}", f"{left[:2]} {word[:2]} {right[:2]}"]
            if at in in_place:
                joint.append(f"place {word[:2]}")
            seen = (row[at + offset].columns[index] for index, offset in enumerate(_OFFSETS))
            rows.append((*chain.from_iterable(seen), *map(_column, joint)))
        return rows

    def _in_place(self, plain: list[str], language: str) -> set[int]:
        known = places(language) if "gazetteer" in self._groups else {}
        return {
            inside
            for at, word in enumerate(plain)
            for form in lexicon(language).bare_forms(word)
            for length in (1, 2, 3)
            if (form, *plain[at + 1 : at + length]) in known
            for inside in range(at, at + length)
        }

    def _describe(
        self, token: str, language: str, cased: bool, opens: bool, spelling: bool
    ) -> _WordFeatures:
        plain = normalise(token)
        shape = _shape(token, cased, opens) if "shape" in self._groups else "--"
        cue = cue_of(plain, language) if "gazetteer" in self._groups else ""
        sort = _sort(plain, language) if cue in ("", "particle") else cue
        near, own = [f"{shape} {sort}"], []
        if traits := self._traits(plain, language):
            whole, casing, frequency, cluster = traits
            sort = sort or f"{whole}{casing}"
            near.append(f"cluster {whole} {cluster}")
            own += [f"use {shape} {whole} {casing} {frequency}", f"cluster {cluster}"]
        else:
            near.append(f"unknown {shape}")
        far = near[:1]
        if spelling and "spelling" in self._groups and language in self._learnt:
            bare = lexicon(language).bare_forms(plain)[-1]
            near += [f"{language} ={plain}", f"{language} ~{bare}", f"{language} -{plain[-2:]}"]
            far.append(f"{language} ~{bare}")
            own += [f"{language} {plain[:size]}-" for size in (1, 2, 3, 4)]
            own += [f"{language} -{plain[-size:]}" for size in (1, 3, 4)]
            own += [f"{language} {shape}", f"{language} length {min(len(bare), 9)}"]
        views = zip(_OFFSETS, (far, near, near + own, near, far), strict=True)
        columns = tuple(tuple(_column(f"{offset} {one}") for one in seen) for offset, seen in views)
        return _WordFeatures(plain, shape + sort, columns)

    def _traits(self, plain: str, language: str) -> tuple[int, ...] | None:
        """Those of the word, or else of the longest start of it that the vocabulary has."""
        forms = lexicon(language).bare_forms(plain)
        starts = [plain[:size] for size in range(min(len(plain) - 1, 16), _SHORTEST_PREFIX - 1, -1)]
        for form in forms + starts:
            if traits := self._vocabulary.get(key_of(form)):
                return (0 if form in forms else 1 if len(plain) - len(form) <= 2 else 2, *traits)
        return None


def _shape(token: str, cased: bool, opens: bool) -> str:
    """Two characters."""
    if not token[:1].isalpha():
        return "99" if token[:1].isdigit() else ".." if token else "  "
    if not cased:
        return "ar" if lacks(token, "capitals") else "??"
    if token.isupper() and len(token) > 1:
        return "XX"
    return ("^x" if opens else "Xx") if token[0].isupper() else "xx"


def _sort(plain: str, language: str) -> str:
    tags = lexicon(language).phrases.get((plain,), {})
    if "month" in tags:
        return "month"
    if plain in STOP_WORDS.get(language, ()) or "negation" in tags:
        return "of" if plain in OF else "in" if plain in IN else "stop"
    return "listed" if tags else "" if plain[:1].isalnum() else plain[:1]
