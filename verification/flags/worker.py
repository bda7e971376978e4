"""What a worker does for pasted texts every few seconds."""

from verification.flags.models import Assessment
from verification.flags.submissions import fail
from verification.jobs import retries


def sweep() -> None:
    retries.sweep(Assessment.objects.all(), fail)
