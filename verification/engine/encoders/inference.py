"""Run the encoders. Each loads when first needed, once, and is safe to share between threads."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verification.engine.encoders.cache import RecentOutputs, StoredOutputs, Vector, key_of
from verification.engine.encoders.pretrained import (
    EMBEDDING,
    EXPORT_VERSION,
    PRETRAINED,
    RELEVANCE,
    Pretrained,
)
from verification.engine.encoders.sessions import open_session
from verification.engine.encoders.store import ensure, folder_of
from verification.engine.encoders.token_table import TokenTable
from verification.engine.encoders.tokeniser import Tokeniser
from verification.engine.memory import release_memory

Pair = tuple[str, str]
Vectors = NDArray[np.float32]

EMBEDDING_WIDTH = 384
_CORES = min(os.cpu_count() or 1, 8)
_CHUNK = 64


class Encoders:
    version = EXPORT_VERSION

    def __init__(self, cache: Path | None = None) -> None:
        self._cache = StoredOutputs(cache) if cache else RecentOutputs()
        self._pool = ThreadPoolExecutor(_CORES, "encoder")
        self._under_way: dict[bytes, Future[Vector]] = {}
        self._parts: dict[tuple[str, str], Any] = {}
        self._locks = {(s.name, part): threading.Lock() for s in PRETRAINED for part in _LOADERS}

    def load(self, readers: Iterable[Pretrained] = ()) -> None:
        """Load now, so that the first check does not wait."""
        pair = [("ready", "ready")]
        jobs: list[Callable[[], object]] = [
            *(partial(self.entailment, reader, pair) for reader in readers),
            partial(self.relevance, pair),
            partial(self.embed, ["ready"]),
        ]
        with ThreadPoolExecutor(len(jobs)) as pool:
            list(pool.map(lambda job: job(), jobs))

    def relevance(self, pairs: Sequence[Pair]) -> Vectors:
        """For each (claim, text), a logit: how well the text answers the claim."""
        return self._run(RELEVANCE, pairs, 1)[:, 0]

    def start_relevance(self, pairs: Sequence[Pair]) -> None:
        """Begin on scores that will be asked for later."""
        self._start(RELEVANCE, pairs, 1)

    def entailment(self, reader: Pretrained, pairs: Sequence[Pair]) -> Vectors:
        """For each (text, claim): the logits of "supports", "refutes" and "neither"."""
        return self._run(reader, pairs, 3)[:, reader.sides]

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Unit vectors that are close for texts of one meaning, in any language."""
        return _unit(self._run(EMBEDDING, texts, EMBEDDING_WIDTH))

    def token_ids(self, texts: Sequence[str]) -> list[list[int]]:
        """Each text's pieces in the multilingual vocabulary, which lists the commonest first."""
        return [ids[1:-1] for ids in self._tokenise(EMBEDDING, texts)]

    def word_vectors(self, texts: Sequence[str]) -> Vectors:
        """The mean of each text's token vectors, as a unit vector: word2vec's job, nearly free."""
        means = np.zeros((len(texts), EMBEDDING_WIDTH), dtype=np.float32)
        pieces = self.token_ids(texts)
        vectors = self._part(EMBEDDING, "table")[list(chain.from_iterable(pieces))]
        for row, own in enumerate(np.split(vectors, list(accumulate(map(len, pieces))))):
            if len(own):
                means[row] = own.mean(axis=0)
        return _unit(means)

    def _run(
        self, source: Pretrained, inputs: Sequence[str] | Sequence[Pair], width: int
    ) -> Vectors:
        outputs = np.empty((len(inputs), width), dtype=np.float32)
        for start in range(0, len(inputs), _CHUNK):
            found = self._start(source, inputs[start : start + _CHUNK], width)
            for row, output in enumerate(found, start):
                outputs[row] = (output.result() if isinstance(output, Future) else output)[:width]
        return outputs

    def _start(
        self, source: Pretrained, inputs: Sequence[str] | Sequence[Pair], width: int
    ) -> list[Vector | Future[Vector]]:
        """For each input its output, or the job that is working it out."""
        export = folder_of(source).name
        keys = [key_of(export, given) for given in inputs]
        # In this order, since a job lasts until its output is kept.
        jobs = {key: job for key in keys if (job := self._under_way.get(key))}
        found: dict[bytes, Vector | Future[Vector]] = {**jobs, **self._cache.get(keys)}
        if missing := {k: given for k, given in zip(keys, inputs, strict=True) if k not in found}:
            tokens = zip(missing, self._tokenise(source, list(missing.values())), strict=True)
            # Longest first, so that the threads finish together.
            for key, ids in sorted(tokens, key=lambda item: -len(item[1])):
                job = self._pool.submit(self._work_out, source, ids, key, width)
                found[key] = self._under_way[key] = job
                job.add_done_callback(partial(self._under_way.pop, key))
        return [found[key] for key in keys]

    def _work_out(self, source: Pretrained, ids: list[int], key: bytes, width: int) -> Vector:
        output = self._infer(source, ids)[:width].copy()
        self._cache.put({key: output})
        return output

    def _infer(self, source: Pretrained, ids: list[int]) -> Vector:
        tokens = self._part(source, "table")[ids][None]
        return np.asarray(self._part(source, "graph").run(None, {"tokens": tokens})[0])

    def _tokenise(self, source: Pretrained, inputs: Sequence[Any]) -> list[list[int]]:
        tokeniser = self._part(source.vocabulary_of or source, "tokeniser")
        return [
            tokeniser.tokens((given,) if isinstance(given, str) else given, source.max_tokens)
            for given in inputs
        ]

    def _part(self, source: Pretrained, part: str) -> Any:
        with self._locks[source.name, part]:
            if (source.name, part) not in self._parts:
                self._parts[source.name, part] = _LOADERS[part](source, ensure(source))
                release_memory()
        return self._parts[source.name, part]


_LOADERS: dict[str, Callable[[Pretrained, Path], Any]] = {
    "tokeniser": lambda source, folder: Tokeniser(folder),
    "graph": lambda source, folder: open_session(
        folder / "graph.onnx", _CORES if source.large else 1
    ),
    "table": lambda source, folder: TokenTable(folder),
}


def _unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9))
