"""The folds of cross-validation."""

import hashlib

FOLDS = 5
NO_FOLD = -1  # for a row that is never held out


def fold_of(key: str) -> int:
    """By hash, so that a claim has one fold in every task and every data set."""
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:4]) % FOLDS
