"""Has anyone checked this claim before? The matches stand apart, and never move the verdict."""

from verification.audit.trail import record
from verification.checks.models import CheckedClaim
from verification.checks.run.chosen_providers import names_in_force
from verification.checks.run.leases import Lease
from verification.checks.run.overlaps import find_overlaps, store_overlaps
from verification.checks.store.packed_json import pack
from verification.engine.claims.scope import scope_of
from verification.engine.tools import Tools
from verification.library.earlier import Earlier, look_back


def match_earlier(lease: Lease, claim: CheckedClaim, tools: Tools) -> None:
    check = lease.check
    if claim.packed_matches or check.is_example:
        return
    scope = scope_of(claim.as_claim())
    earlier = look_back(
        scope.text,
        scope.language,
        tools,
        outside="google_factcheck" in names_in_force(claim),
        exclude_check=check.first_version().pk,
    )
    claim.packed_matches, matches = pack(Earlier, earlier), earlier.matches
    overlaps = find_overlaps(claim, tools)
    with lease.writing():
        store_overlaps(claim, overlaps)
        claim.save(update_fields=["packed_matches"])
        record(
            "claim.matched",
            actor=None,
            check_id=check.pk,
            facts={"claim": claim.pk, "matches": len(matches)},
            payload={"urls": [match.url for match in matches]} if matches else None,
        )
