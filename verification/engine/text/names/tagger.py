"""The people, places and organisations that a text names."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from verification.engine.languages import in_any_language
from verification.engine.learning.heads import Array
from verification.engine.learning.model import Model
from verification.engine.text.names.features import (
    IN,
    OF,
    OPENERS,
    Features,
    TokenisedSentence,
    has_case,
)
from verification.engine.text.names.gazetteer import cue_of
from verification.engine.text.names.mentions import Name, missing_names
from verification.engine.text.normalise import normalise
from verification.engine.text.sentences import split_sentences
from verification.engine.text.stopwords import STOP_WORDS
from verification.engine.text.terms import lexicon

__all__ = ["Name", "find_names", "missing_names"]

KINDS = ("O", "PER", "LOC", "ORG")  # O is no name
_LETTER = r"[\w\u0300-\u036f\u064b-\u065f\u0670\u200c]"
_TOKEN = re.compile(
    rf"(?i:[a-z]+n['’]t\b)|(?:[^\W\d_]\.){{2,}}|\d+(?:[.,]\d+)+|['’]s\b|{_LETTER}+|\S"
)
# The chance that a token needs, by how it is written. The English training text is careless with
# capitals, and edited text is not, so a capital counts for more than the tagger has learnt.
_NEEDED = 0.45
_NEEDED_AT_START = 0.3
_NEEDED_WITH_SIGN = 0.15
_NEEDED_WITHOUT_CAPITAL = 0.9
_SURE = 0.7
_JOINED_AND = tuple(in_any_language("names", "joined_and"))

Span = tuple[int, int, str]  # a name's first token, the one after its last, and its kind


def find_names(text: str, language: str, model: Model) -> list[Name]:
    """`model` is that of the task `entities`."""
    found = [list(_TOKEN.finditer(text, *span)) for span in split_sentences(text, language)]
    sentences = [TokenisedSentence([token[0] for token in tokens], language) for tokens in found]
    chances = model.probabilities(features_of(model).matrix(sentences), KINDS)
    names, done = [], 0
    for tokens, sentence in zip(found, sentences, strict=True):
        for first, stop, kind in spans_of(sentence, chances[done : done + len(tokens)]):
            start, end = tokens[first].start(), tokens[stop - 1].end()
            names.append(Name(start, end, text[start:end], kind, language))
        done += len(tokens)
    return names


@lru_cache(maxsize=2)
def features_of(model: Model) -> Features:
    return Features(model)


def spans_of(sentence: TokenisedSentence, chances: Array) -> list[Span]:
    tokens, language, _ = sentence
    cased = has_case(tokens)
    sure = np.where(chances.max(axis=1) >= _SURE, chances.argmax(axis=1), 0).tolist()
    runs: list[list[int]] = []
    for at in _likely(sentence, 1 - chances[:, 0], cased):
        last = runs[-1][-1] if runs else at
        joined = last < at and _joins(tokens[last:at], language, cased)
        if joined and (cased or not _starts_anew(tokens[at], sure[last], sure[at])):
            runs[-1].append(at)
        else:
            runs.append([at])
    return [
        (run[0], run[-1] + 1, _kind(sentence, run, chances))
        for run in runs
        if not all(_is_generic(tokens[at], language) for at in run)
    ]


def _kind(sentence: TokenisedSentence, run: list[int], chances: Array) -> str:
    """The tagger takes most unknown names for people, so "Bay" or "the city of" overrules it."""
    plain = [normalise(token) for token in sentence.tokens[max(run[0] - 2, 0) : run[-1] + 1]]
    first = min(run[0], 2)
    introduced = plain[:1] if first == 2 and plain[1] in OF else []
    cues = {cue_of(word, sentence.language) for word in plain[first:]}
    cues |= {cue_of(word, sentence.language) for word in introduced} & {"place"}
    likeliest = KINDS[1 + int(chances[run, 1:].sum(axis=0).argmax())]
    if likeliest != "PER":
        return likeliest
    return "ORG" if "body" in cues else "LOC" if "place" in cues else likeliest


def _likely(sentence: TokenisedSentence, chances: Array, cased: bool) -> list[int]:
    tokens, language, _ = sentence
    if not cased:
        return [
            at
            for at, token in enumerate(tokens)
            if token[:1].isalnum()
            and chances[at] >= _NEEDED_WITH_SIGN
            and (chances[at] >= _NEEDED or _is_announced(sentence, at))
        ]
    likely = set()
    capitals = {
        at
        for at, token in enumerate(tokens)
        if token[:1].isupper() and not _is_aside(token, language)
    }
    for at, token in enumerate(tokens):
        if at in capitals:
            opens = at == 0 or tokens[at - 1] in OPENERS
            needed = _NEEDED_AT_START if opens and at + 1 not in capitals else _NEEDED_WITH_SIGN
        else:
            needed = _NEEDED_WITHOUT_CAPITAL
        # Capitals that follow a name are the rest of it.
        if (chances[at] >= needed and token[:1].isalpha()) or (at in capitals and at - 1 in likely):
            likely.add(at)
    return sorted(likely)


def _is_announced(sentence: TokenisedSentence, at: int) -> bool:
    """Where there are no capitals, "the city of" or "in" does their job for an unknown name."""
    tokens, language, _ = sentence
    beside = at + (1 if lexicon(language).postpositions else -1)
    word = normalise(tokens[beside]) if 0 <= beside < len(tokens) else ""
    return word in IN or cue_of(word, language) in ("place", "body")


def _joins(tokens: Sequence[str], language: str, cased: bool) -> bool:
    """Whether a name goes on past these tokens, of which the first is part of it."""
    last, *between = tokens
    if not between or between in (["-"], ["&"]) or (between == ["."] and len(last) == 1):
        return True
    if not cased or len(between) > 1:
        return False
    link = normalise(between[0])  # University of Leeds, Leonardo da Vinci
    return (
        link in OF
        if _is_generic(last, language)
        else link not in OF and cue_of(link, language) == "particle"
    )


def _starts_anew(token: str, kind_before: int, kind: int) -> bool:
    """Without capitals, a name ends at a sure change of kind, or at a joined "and"."""
    return bool(kind and kind_before and kind != kind_before) or (
        token.startswith(_JOINED_AND) and len(token) > 4
    )


def _is_aside(token: str, language: str) -> bool:
    """Whether a word has its capital for another reason: The, President, March."""
    word = normalise(token)
    if len(token) > 1 and token.isupper():
        return False
    is_month = "month" in lexicon(language).phrases.get((word,), ())
    word = word.removesuffix("n't")
    return is_month or word in STOP_WORDS.get(language, ()) or cue_of(word, language) == "title"


def _is_generic(token: str, language: str) -> bool:
    """Whether a word names nothing by itself: council, bay, the."""
    word = normalise(token)
    is_stop_word = word in STOP_WORDS.get(language, ()) and not token.isupper()
    return is_stop_word or word.isdigit() or bool(cue_of(word, language))
