"""ClaimReview JSON-LD, for the page on which the fact-check is published."""

from typing import Any
from urllib.parse import urljoin, urlsplit

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import override

from verification.checks.access import RefusedError
from verification.review.exports.data import as_json
from verification.review.exports.public_check import PublicCheck, web_address
from verification.review.models import Review

# It is pasted into a script element, which "</script>" in a claim would end.
_INERT = {ord(character): f"\\u{ord(character):04x}" for character in "<>&"}


def claim_review(public: PublicCheck) -> str:
    review = public.review
    if not (rating := review.rating):
        raise RefusedError(_("ClaimReview is available after sign-off."))
    if public.superseded:
        raise RefusedError(_("This version has been corrected. Read the later one."))
    if public.check.pages.articles().filter(erased=True).exists():
        raise RefusedError(_("The claim has been erased, so there is no ClaimReview."))
    claim = review.statement()
    with override(claim.language):
        label = str(rating)
    article = public.result.article
    source = web_address(article.stored) if article else ""
    kind = "Organization" if public.claimant_is_organisation else "Person"
    first_signed = Review.of(public.versions[0]).signed_at
    markup = _node(
        "ClaimReview",
        url=public.url,
        claimReviewed=claim.text,
        inLanguage=claim.language,
        datePublished=timezone.localdate(first_signed),
        dateModified=timezone.localdate(review.signed_at) if public.check.version > 1 else None,
        author=_node(
            "Organization",
            name=public.publisher or urlsplit(public.url).hostname,
            url=urljoin(public.url, "/"),
        ),
        reviewRating=_node(
            "Rating",
            alternateName=label,
            ratingValue=rating.value,
            bestRating=rating.best,
            worstRating=rating.value and 1,
        ),
        itemReviewed=_node(
            "Claim",
            author=claim.claimant and _node(kind, name=claim.claimant),
            datePublished=claim.made_on or (article and article.stored.published),
            appearance=source and [_node("CreativeWork", url=source)],
        ),
    )
    return as_json({"@context": "https://schema.org", **markup}).translate(_INERT)


def _node(kind: str, **properties: Any) -> dict[str, Any]:
    return {"@type": kind, **{name: value for name, value in properties.items() if value}}
