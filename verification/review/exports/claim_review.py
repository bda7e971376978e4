"""ClaimReview JSON-LD, for the page on which the fact-check is published."""

from typing import Any
from urllib.parse import urldefrag, urljoin, urlsplit

from django.utils.translation import gettext as _
from django.utils.translation import override

from verification.checks.access import RefusedError
from verification.review.exports.json_export import as_json
from verification.review.exports.public_check import PublicCheck
from verification.review.models import ClaimRating

# It is pasted into a script element, which "</script>" in a claim would end.
_INERT = {ord(character): f"\\u{ord(character):04x}" for character in "<>&"}


def claim_review(public: PublicCheck) -> str:
    """An object for one rated claim, and a list for several, each with its anchor on the page."""
    if not public.review.signed_at:
        raise RefusedError(_("ClaimReview is available after sign-off."))
    if public.superseded:
        raise RefusedError(_("This version has been corrected. Read the later one."))
    public.require_claims(_("The claim has been erased, so there is no ClaimReview."))
    rated = [each for each in public.review.rated if public.only_claim in (None, each.claim_id)]
    if not rated:
        raise RefusedError(_("That claim has no rating, so it has no ClaimReview."))
    if len(rated) == 1:
        return as_json(_markup(public, rated[0], public.url)).translate(_INERT)
    page = urldefrag(public.url).url
    markups = [_markup(public, each, f"{page}#{public.anchor(each)}") for each in rated]
    return as_json(markups).translate(_INERT)


def _markup(public: PublicCheck, rated: ClaimRating, url: str) -> dict[str, Any]:
    review, claim = public.review, public.statement(rated)
    with override(claim.language):
        label = str(rated.rating)
    return {"@context": "https://schema.org"} | _node(
        "ClaimReview",
        url=url,
        headline=review.headline,
        claimReviewed=claim.text,
        inLanguage=claim.language,
        datePublished=public.days[0],
        dateModified=public.days[-1] if len(public.days) > 1 else None,
        author=_node(
            "Organization", name=public.publisher or urlsplit(url).hostname, url=urljoin(url, "/")
        ),
        reviewRating=_node(
            "Rating",
            alternateName=label,
            ratingValue=rated.value,
            bestRating=rated.best,
            worstRating=rated.value and 1,
        ),
        itemReviewed=_claim(public, rated),
    )


def _claim(public: PublicCheck, rated: ClaimRating) -> dict[str, Any]:
    claim = public.statement(rated)

    def author(name: str) -> dict[str, Any] | None:
        is_organisation = public.claimant_is_organisation and name == claim.claimant
        return _node("Organization" if is_organisation else "Person", name=name) if name else None

    return _node(
        "Claim",
        author=author(claim.claimant),
        datePublished=claim.made_on,
        appearance=[
            _node(
                "CreativeWork",
                url=place.url or place.archive_url,
                archivedAt=place.archive_url,
                datePublished=place.date,
                author=author(place.speaker),
            )
            for place in public.appearances_of(rated)
            if place.url or place.archive_url
        ],
    )


def _node(kind: str, **properties: Any) -> dict[str, Any]:
    return {"@type": kind, **{name: value for name, value in properties.items() if value}}
