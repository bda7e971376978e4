"""What a worker does for the trail every few seconds."""

from verification.audit.erasure import finish_erasures


def sweep() -> None:
    finish_erasures()
