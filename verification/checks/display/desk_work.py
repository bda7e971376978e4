"""What has become of the changes that people made to a check."""

from verification.checks.display.results import CheckResult, ClaimResult
from verification.checks.models import Correction, StoredPage


def added_documents(claim: ClaimResult) -> list[StoredPage]:
    """The URLs and files, which unlike a note may turn out to be unreadable."""
    kinds = (StoredPage.Added.URL, StoredPage.Added.FILE)
    rows = (page.stored for page in claim.pages if page.stored.added in kinds)
    return sorted(rows, key=lambda row: row.search_rank)


def awaits_recomputing(result: CheckResult) -> bool:
    return any(claim.is_stale for claim in result.claims)


def carried_over(claim: ClaimResult) -> dict[str, bool]:
    """Whether corrections from an earlier wording still count, and whether some have lapsed."""
    latest = {(c.kind, c.search_rank, c.start, c.end): c for c in claim.corrections}.values()
    return {
        "reworded": any(correction.reworded for correction in latest),
        "lapsed": any(correction.kind == Correction.Kind.LAPSED for correction in latest),
    }
