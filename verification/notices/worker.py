"""What a worker does for notices every few seconds."""

from verification.notices.deadlines import note_passed
from verification.notices.delivery import deliver


def sweep() -> None:
    note_passed()
    deliver()
