"""The trail's hashes. The key is the installation's secret key, which is not in the database."""

import hashlib

from django.utils.crypto import salted_hmac


def sign_entry(text: str) -> str:
    return salted_hmac("audit.entry", text, algorithm="sha256").hexdigest()


def seal_head(number: int, signature: str) -> str:
    """Keyed apart from entries, so that no earlier entry can be passed off as the last."""
    return salted_hmac("audit.head", f"{number} {signature}", algorithm="sha256").hexdigest()


def hash_payload(salt: str, text: str) -> str:
    return hashlib.sha256(f"{salt} {text}".encode()).hexdigest()
