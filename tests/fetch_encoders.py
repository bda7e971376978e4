"""Fetch the encoders and their originals before the tests, which reach loopback only."""

from verification.engine.encoders.pretrained import PRETRAINED
from verification.engine.encoders.store import download, ensure_encoders

if __name__ == "__main__":
    ensure_encoders()
    for source in PRETRAINED:
        download(source)
