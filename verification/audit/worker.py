"""What a worker does for the trail when it starts."""

from verification.audit.erasure import finish_erasures


def start() -> None:
    finish_erasures()
