"""Put the drafts that are shared with a check's author before the matching model."""

from verification.checks.models import CheckedClaim, Overlap
from verification.checks.same_claims import claims_of, likeliest, others_drafts
from verification.engine.text.words import keywords
from verification.engine.tools import Tools
from verification.library.shortlists import same_claims

_NEWEST = 40  # drafts that are compared whatever their words, as in another language
_MOST_CLAIMS = 200


def find_overlaps(claim: CheckedClaim, tools: Tools) -> list[CheckedClaim]:
    if not (author := claim.in_check.author):
        return []
    drafts = others_drafts(author)
    by_words = likeliest(keywords(claim.text, claim.language), drafts)
    newest = drafts.exclude(pk__in=by_words).values_list("pk", flat=True)[:_NEWEST]
    shared = [*claims_of(by_words), *claims_of(newest)][:_MOST_CLAIMS]
    others = [(other.text, other.language) for other in shared]
    return [shared[place] for place in same_claims(claim.text, claim.language, others, tools)]


def store_overlaps(claim: CheckedClaim, found: list[CheckedClaim]) -> None:
    """One of them may have been deleted meanwhile."""
    left = CheckedClaim.objects.filter(pk__in=[other.pk for other in found])
    Overlap.objects.bulk_create(
        Overlap(claim=claim, shared_id=pk) for pk in left.values_list("pk", flat=True)
    )
