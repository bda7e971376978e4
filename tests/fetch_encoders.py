"""Fetch the encoders and their originals before the tests, which reach loopback only."""

from verification.engine.encoders.sources import SOURCES
from verification.engine.encoders.store import download, ensure_encoders

if __name__ == "__main__":
    ensure_encoders()
    for source in SOURCES:
        download(source)
