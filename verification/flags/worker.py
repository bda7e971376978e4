"""What a worker does for pasted texts every few seconds."""

from verification.flags import queueing


def sweep() -> None:
    queueing.recover()
