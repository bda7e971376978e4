"""Encoder outputs, kept by a hash of their input. They repeat exactly, so none changes a result."""

import hashlib
import sqlite3
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

Vector = NDArray[np.float32]
_RECENT = 20_000  # outputs, which is about 300 checks


def key_of(export: str, given: object) -> bytes:
    return hashlib.sha256(repr((export, given)).encode()).digest()[:16]


class RecentOutputs:
    """In memory, so that a correction reads only what it changes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: LRUCache[bytes, Vector] = LRUCache(_RECENT)

    def get(self, keys: Sequence[bytes]) -> dict[bytes, Vector]:
        with self._lock:
            return {key: self._kept[key] for key in keys if key in self._kept}

    def put(self, outputs: Mapping[bytes, Vector]) -> None:
        with self._lock:
            self._kept.update(outputs)


class StoredOutputs:
    """On disk, so that training resumes and repeats cheaply. Checks never use it."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = threading.Lock()
        self._database = sqlite3.connect(path, timeout=60, check_same_thread=False)
        self._database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF;"
            "CREATE TABLE IF NOT EXISTS output (key BLOB PRIMARY KEY, vector BLOB)"
        )

    def get(self, keys: Sequence[bytes]) -> dict[bytes, Vector]:
        """Those of the outputs that are kept."""
        query = f"SELECT key, vector FROM output WHERE key IN ({','.join('?' * len(keys))})"
        with self._lock:
            rows = self._database.execute(query, keys).fetchall()
        return {key: np.frombuffer(vector, dtype=np.float32) for key, vector in rows}

    def put(self, outputs: Mapping[bytes, Vector]) -> None:
        rows = [(key, vector.tobytes()) for key, vector in outputs.items()]
        with self._lock, self._database:
            self._database.executemany("INSERT OR REPLACE INTO output VALUES (?, ?)", rows)
