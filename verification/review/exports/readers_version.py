"""The readers' version: the write-up as it is published, with nothing of how the models work."""

from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import override

from verification.review import markup
from verification.review.exports.public_check import PublicCheck


def readers_html(public: PublicCheck) -> SafeString:
    """One `article` element, with no class and no style, to paste into a CMS."""
    public.require_claims(_("The claim has been erased, so there is no readers’ version."))
    is_translated = public.language in dict(settings.LANGUAGES)
    with override(public.language if is_translated else settings.LANGUAGE_CODE):
        page = render_to_string("review/readers.html", _context(public))
    return mark_safe("".join(f"{line.strip()}\n" for line in page.splitlines() if line.strip()))


def readers_markdown(public: PublicCheck) -> str:
    return markup.from_html(readers_html(public)) + "\n"


def _context(public: PublicCheck) -> dict[str, Any]:
    review, text = public.review, public.text
    direction = "rtl" if public.language in settings.LANGUAGES_BIDI else "ltr"
    # A draft in which nothing is rated yet shows what it is about.
    shown = review.rated or review.claims
    is_one = len(shown) == 1
    speakers = {each.statement.claimant for each in shown}
    claims = [
        {
            "anchor": public.anchor(each),
            "text": each.statement.text,
            "speaker": each.statement.claimant if len(speakers) > 1 else "",
            "rating": each.rating if review.signed_at else each.proposed_rating,
            "sources": text.for_claim(each),
            "appearances": [place for place in public.appearances if place.lineage == each.lineage],
        }
        for each in shown
    ]
    fallback = _("Fact check: %(claim)s") % {"claim": shown[0].statement.text}
    return {
        "public": public,
        "review": review,
        "direction": direction,
        "headline": review.headline or (fallback if is_one else _("Fact check")),
        "claims": claims,
        "speaker": speakers.pop() if len(speakers) == 1 else "",
        "made_on": review.in_check.made_on,
        "body": text.html(direction),
        "reply": markup.to_html(markup.as_markdown(review.reply), {}, direction),
        "appearances": [
            place
            for place in public.appearances
            if place.lineage is None or (is_one and place.is_of(shown[0]))
        ],
        "corrections": public.versions[1:],
    }
