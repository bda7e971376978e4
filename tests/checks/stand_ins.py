"""What stands in for the pretrained encoders and for web search. Every text is invented."""

import re
import zlib
from dataclasses import dataclass, field
from datetime import date

import numpy as np

from verification.engine.encoders.inference import EMBEDDING_WIDTH
from verification.engine.retrieval.results import Article, Hit, Purpose, Search, SearchStatus

CLAIM = "The Verrow bridge is closed."
DATED = "The Verrow bridge is closed since Monday."  # a statement, whatever its embedding
DENIAL = "It is false that the Verrow bridge is closed."
CONFIRMATION = "I confirm that the Verrow bridge is closed."
ADVERT = "This article is sponsored by a boatyard."

DENYING = {"false", "not"}
SUPPORTS, REFUTES, NEITHER = 8 * np.eye(3)


def words(text):
    return re.findall(r"\w+", text.lower())


def overlap(claim, text):
    """The share of the claim's longer words that the text has."""
    wanted = {word for word in words(claim) if len(word) > 3}
    return len(wanted & {*words(text)}) / max(len(wanted), 1)


def reading(text, claim):
    """A sentence with most of the claim's words supports it, unless just one of the two denies."""
    closest = max(text.split(". "), key=lambda sentence: overlap(claim, sentence))
    if overlap(claim, closest) < 0.6:
        return NEITHER
    agree = DENYING.isdisjoint(words(closest)) == DENYING.isdisjoint(words(claim))
    return SUPPORTS if agree else REFUTES


class WordEncoders:
    """Answers as `Encoders` does, from shared words alone, so it has nothing to load."""

    version = "words"

    def relevance(self, pairs):
        return np.array([16 * overlap(*pair) - 8 for pair in pairs], dtype=np.float32)

    start_relevance = relevance

    def entailment(self, reader, pairs):
        return np.array([reading(*pair) for pair in pairs], dtype=np.float32).reshape(-1, 3)

    def token_ids(self, texts):
        return [[1 + zlib.crc32(word.encode()) % 9973 for word in words(text)] for text in texts]

    def word_vectors(self, texts):
        counts = np.zeros((len(texts), EMBEDDING_WIDTH), dtype=np.float32)
        for row, ids in zip(counts, self.token_ids(texts), strict=True):
            np.add.at(row, [piece % EMBEDDING_WIDTH for piece in ids], 1)
        return counts / np.linalg.norm(counts, axis=1, keepdims=True).clip(1)

    embed = word_vectors


def hit(site, text, published=None):
    title = f"Report by {site}"
    article = Article(text, title, published=published)
    return Hit(f"https://{site}.example/a", title, text[:20], None, article)


@dataclass
class Web:
    """An outside provider that remembers what it was asked."""

    name: str = "searxng"
    outside: bool = True
    status: SearchStatus = SearchStatus.OK
    asked: list = field(default_factory=list)
    wordings: list = field(default_factory=list)  # without the queries that are made from them
    hits: tuple = (
        hit("garden", "Sow beans in March."),
        hit("courier", f"{DENIAL}\nBuses cross it <b>daily</b>.", date(2025, 3, 13)),
        Hit("ftp://files.example/report", "An old archive"),
    )

    def search(self, query):
        self.asked.append(query.text)
        if query.purpose in (Purpose.CLAIM, Purpose.JOURNALIST):
            self.wordings.append(query.text)
        return Search(self.name, query, self.status, self.hits if self.status == "ok" else ())
