"""A claim's earlier fact-checks as they stand today: the desk may have corrected its own since."""

from typing import Any

from django.urls import ResolverMatch, is_valid_path

from verification.checks.display.results import CheckResult
from verification.checks.models import Check, CheckedClaim
from verification.library.models import Entry


def earlier_today(claim: CheckedClaim, result: CheckResult) -> dict[str, Any]:
    earlier = claim.earlier
    return earlier | {"matches": [_latest(match, result) for match in earlier.get("matches", ())]}


def _latest(match: dict[str, Any], result: CheckResult) -> dict[str, Any]:
    address = is_valid_path(match["url"]) if match["source"] == "desk" else None
    if not isinstance(address, ResolverMatch) or address.kwargs["check_id"] not in result.corrected:
        return match
    check = Check.objects.get(pk=address.kwargs["check_id"])
    entries = {e.text: e for e in Entry.objects.filter(check_id=check.first_version().pk)}
    entry = entries.get(match["claim"]) or entries.get(_latest_wording(check, match["claim"]))
    if entry is None:
        return match | {"rating": "", "corrected": True}
    now = {
        "claim": entry.text,
        "rating": entry.rating,
        "url": entry.url,
        "date": str(entry.published),
    }
    return match | now | {"corrected": True}


def _latest_wording(check: Check, text: str) -> str:
    """Of one of the check's claims, in the last version that is signed off."""
    lineages = [claim.lineage for claim in check.claims.all() if (claim.said or claim.text) == text]
    while later := Check.objects.filter(corrects=check, state=Check.State.SIGNED_OFF).first():
        check = later
    claim = check.claims.filter(lineage__in=lineages).first()
    return (claim.said or claim.text) if claim else ""
