"""Shallow English parses, and the paper's features that need them."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from verification.engine.baselines.promotion.likelihood import Events
from verification.engine.flags.article_text import ArticleText
from verification.engine.flags.hashing import runs, token_codes
from verification.engine.learning.heads import Array

_SENTENCES = 25  # the tagger is plain Python, and slow
_TAGS = ("NN", "NNP", "VB", "JJ", "JJS", "RB", "PRP", "PRP$", "DT", "IN", "CC", "CD", "MD")
_OPENERS = ("PRP", "DT", "IN", "CC", "RB", "VB")
_BE = frozenset(("is", "are", "was", "were", "be", "been", "being"))


class TaggedWord(NamedTuple):
    text: str
    tag: str
    chunk: str  # B-NP, I-NP and so on, or O


def rules(text: ArticleText) -> Events:
    """The productions of each sentence's tree: sentence to chunks, and chunk to tags."""
    found: list[tuple[int, str, list[str]]] = []
    for number, sentence in enumerate(_parse(text)):
        top: list[str] = []
        found.append((number, "S", top))
        for word in sentence:
            if word.chunk == "O":
                top.append(word.tag)
            elif word.chunk.startswith("B") or not top:
                top.append(word.chunk[2:])
                found.append((number, word.chunk[2:], [word.tag]))
            else:
                found[-1][2].append(word.tag)
    productions = token_codes(f"{head}>{' '.join(body)}" for _, head, body in found)
    heads = token_codes(head for _, head, _ in found)
    numbers = np.array([number for number, _, _ in found], int)
    return Events(runs(productions, 1)[None], runs(heads, 1)[None], numbers)


def word_classes(text: ArticleText) -> Array:
    """The shares of each part of speech, of sentences that open with one, and of passives."""
    sentences = _parse(text)
    tags = Counter(word.tag for sentence in sentences for word in sentence)
    tags.update({"NN": tags.pop("NNS", 0)})
    tags.update({"VB": sum(tags.pop(f"VB{form}", 0) for form in "DGNPZ")})
    openers = Counter(sentence[0].tag for sentence in sentences)
    passives = sum(
        any(a.text.lower() in _BE and b.tag == "VBN" for a, b in pairwise(s)) for s in sentences
    )
    by_word = np.array([tags[tag] for tag in _TAGS]) / max(1, tags.total())
    by_sentence = np.array([*(openers[tag] for tag in _OPENERS), passives]) / max(1, len(sentences))
    return np.concatenate([by_word, by_sentence])


@lru_cache(maxsize=1)
def _parse(text: ArticleText) -> list[list[TaggedWord]]:
    if text.language != "en" or not text.sentences:
        return []
    from textblob.en import parse

    parsed = parse("\n\n".join(text.sentences[:_SENTENCES]), collapse=False)
    return [[TaggedWord(*word[:3]) for word in sentence] for sentence in parsed if sentence]
