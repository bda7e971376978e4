"""Which texts a model was trained on, kept in its file as short hashes."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from verification.engine.learning.model import Model
from verification.engine.learning.records import Record
from verification.engine.text.normalise import normalise

SEEN = "seen"


def subject(record: Record) -> str:
    """What a record is about. Other evidence for a claim seen in training is no fair test."""
    given = (getattr(record, name, "") for name in ("claim", "questioned", "text"))
    return next(filter(None, given), " ".join(getattr(record, "tokens", ())))


def fingerprint(record: Record) -> int:
    words = normalise(subject(record)[:2000]).split()
    return int.from_bytes(hashlib.sha256(" ".join(words).encode(errors="replace")).digest()[:4])


def named_by_content(records: Sequence[Record]) -> list[Record]:
    """With equal ids for equal texts, so that a repeated text stays in one fold."""
    return [record.model_copy(update={"id": str(fingerprint(record))}) for record in records]


def having_seen(model: Model, records: Sequence[Record]) -> Model:
    hashes = np.array([fingerprint(record) for record in records], dtype=np.uint32)
    seen = np.union1d(model.arrays.get(SEEN, hashes), hashes)
    return replace(model, arrays={**model.arrays, SEEN: seen}, id="")


def are_new(records: Sequence[Record], *models: Model) -> list[bool]:
    """For each record, whether none of the models was trained on it, or on its group."""
    known = {int(value) for model in models for value in model.arrays.get(SEEN, ())}
    seen = [fingerprint(record) in known for record in records]
    groups = {
        (r.data_set, r.group) for r, old in zip(records, seen, strict=True) if old and r.group
    }
    return [
        not old and (record.data_set, record.group) not in groups
        for record, old in zip(records, seen, strict=True)
    ]
