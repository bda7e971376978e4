"""The readers' version: the write-up as it is published, with nothing of how the models work."""

import re
from dataclasses import replace
from math import inf
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import override

from verification.engine.claims.claim import Claim
from verification.review.citations import CitedText, Source
from verification.review.exports.html_to_markdown import from_html
from verification.review.exports.public_check import PublicCheck
from verification.review.models import ClaimRating

_WITHIN_PARAGRAPH = re.compile(r"\n(?=<br>|</p>)|(?<=<br>)\n")


def readers_html(public: PublicCheck) -> SafeString:
    """One `article` element, with no class and no style, to paste into a CMS."""
    public.require_claims(_("The claim has been erased, so there is no readers’ version."))
    is_translated = public.language in dict(settings.LANGUAGES)
    with override(public.language if is_translated else settings.LANGUAGE_CODE):
        page = render_to_string("review/readers.html", _context(public))
    lines = "".join(f"{line.strip()}\n" for line in page.split("\n") if line.strip())
    return mark_safe(_WITHIN_PARAGRAPH.sub("", lines))  # some CMSs make a break of each line's end


def readers_markdown(public: PublicCheck) -> str:
    return from_html(readers_html(public)) + "\n"


def _what_is_shared(claims: list[Claim]) -> tuple[Claim | None, list[Claim]]:
    """A speaker or a date that holds for all the claims is said once, above them."""
    if len(claims) == 1:
        return None, claims
    claimant = claims[0].claimant if len({each.claimant for each in claims}) == 1 else ""
    day = claims[0].made_on if len({each.made_on for each in claims}) == 1 else None
    own = [
        replace(
            one, claimant="" if claimant else one.claimant, made_on=None if day else one.made_on
        )
        for one in claims
    ]
    return replace(claims[0], claimant=claimant, made_on=day), own


def _in_order_of_text(public: PublicCheck) -> list[tuple[ClaimRating, list[int]]]:
    """The claims as the summary first cites them, with their numbers. The others come last."""
    cited = [
        (each, [source.number for source in public.text.for_claim(each) if source.number])
        for each in public.published_claims
    ]
    return sorted(cited, key=lambda pair: min(pair[1], default=inf))


def _sources(text: CitedText) -> list[tuple[Source, bool]]:
    """Each with whether it is the first from its page, which alone gives the site and the date."""
    pages = [each.page and (each.page.url or each.page.text_snapshot) for each in text.published]
    return [(each, pages.index(pages[at]) == at) for at, each in enumerate(text.published)]


def _context(public: PublicCheck) -> dict[str, Any]:
    review, text, cited = public.review, public.text, _in_order_of_text(public)
    shown = [each for each, _numbers in cited]
    direction = "rtl" if public.language in settings.LANGUAGES_BIDI else "ltr"
    statements = [public.statement(each) for each in shown]
    origins = {(claim.claimant, claim.made_on) for claim in statements}
    places = [
        place
        for place in map(public.for_everyone, public.appearances)
        if place.url
        or place.archive_url
        or (place.speaker and (place.speaker, place.date) not in origins)
    ]
    is_one = len(shown) == 1
    shared, own = _what_is_shared(statements)
    claims = [
        {
            "anchor": public.anchor(each),
            "statement": claim,
            "rating": each.rating if review.signed_at else each.proposed_rating,
            "numbers": [] if is_one else numbers,
            "appearances": [] if is_one else [p for p in places if p.lineage == each.lineage],
        }
        for (each, numbers), claim in zip(cited, own, strict=True)
    ]
    fallback = _("Fact check: %(claim)s") % {"claim": statements[0].text}
    return {
        "public": public,
        "review": review,
        "direction": direction,
        "headline": review.headline or (fallback if is_one else _("Fact check")),
        "claims": claims,
        "shared": shared,
        "sources": _sources(text),
        "body": text.html(direction),
        "appearances": [p for p in places if (p.is_of(shown[0]) if is_one else not p.lineage)],
        "corrections": list(zip(public.days, public.versions, strict=True))[1:],
    }
