"""What readers would miss in a write-up. Sign-off warns of these, and none of them forbids it."""

from collections.abc import Sequence

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from verification.checks.models import Correction
from verification.checks.store.drafts import load_draft
from verification.engine.text.normalise import normalise
from verification.review.citations import CitedText
from verification.review.models import ClaimRating, Review

MOST_NAMED = 5  # claims in one message


def omissions(review: Review, text: CitedText, rated: Sequence[ClaimRating]) -> list[str]:
    found = []
    if bare := uncited(text, rated):
        found.append(naming(review, bare, _("The rating cites nothing.")))
    if left_out := [s.citation.marker for s in text.sources if s.is_used and not s.page]:
        found.append(
            _("Readers will not see %(markers)s: the page is confidential, deleted or erased.")
            % {"markers": " ".join(left_out)}
        )
    if excluded := _cited_but_excluded(review, text):
        found.append(
            _("Readers will see %(markers)s, although the page is excluded from the evidence.")
            % {"markers": " ".join(excluded)}
        )
    if reworded := [each for each in rated if each.is_reworded]:
        message = _("The claim has been reworded since its rating was proposed.")
        found.append(naming(review, reworded, message))
    if misdated := _misdated(review, rated):
        message = _(
            "“Last year” or the like was counted from another day than the one on which the claim "
            "appeared. Correct it under “Edit the claimant or date”."
        )
        found.append(naming(review, misdated, message))
    if nameless := unattributed(review, rated):
        found.append(naming(review, nameless, _("Readers are not told who said it.")))
    if not review.headline:
        found.append(_("The write-up has no headline."))
    return found


def _cited_but_excluded(review: Review, text: CitedText) -> list[str]:
    decisions = Correction.objects.filter(claim__in_check=review.pk, kind=Correction.Kind.EXCLUDED)
    latest: dict[tuple[int | None, int | None], str] = {
        (each.claim_id, each.search_rank): each.value for each in decisions.order_by("pk")
    }
    return [
        source.citation.marker
        for source in text.sources
        if source.is_used
        and (page := source.page)
        and latest.get((page.claim_id, page.search_rank))
    ]


def _misdated(review: Review, rated: Sequence[ClaimRating]) -> list[ClaimRating]:
    """Readers would find a year in the speaker's mouth that the speaker did not mean."""
    dated = [(place, place.date) for place in review.appearances if place.date]
    if not (dated and (draft := load_draft(review.in_check))):
        return []
    return [
        each
        for each in rated
        if each.claim
        and each.claim.span
        and (first := min((day for place, day in dated if place.is_of(each)), default=None))
        and draft.is_misdated(each.claim.text, each.claim.span, draft.made_on or first)
    ]


def uncited(text: CitedText, rated: Sequence[ClaimRating]) -> list[ClaimRating]:
    return [each for each in rated if not text.for_claim(each)]


def unattributed(review: Review, rated: Sequence[ClaimRating]) -> list[ClaimRating]:
    """The claims whose speaker the desk knows, and whom nobody has named to readers."""
    is_one_person = len({each.claim.speaker for each in rated if each.claim}) == 1

    def is_named(each: ClaimRating) -> bool:
        return any(
            place.lineage or is_one_person or normalise(place.speaker) == normalise(each.speaker)
            for place in review.appearances
            if place.speaker and place.is_of(each)
        )

    return [e for e in rated if e.speaker and not e.statement.claimant and not is_named(e)]


def naming(review: Review, claims: Sequence[ClaimRating], message: str) -> str:
    """Where a check has several claims, a message says which of them it is about."""
    if len(review.claims) == 1:
        return message
    names = [
        _("“%(text)s”") % {"text": Truncator(each.statement.text.removesuffix(".")).chars(60)}
        for each in claims[:MOST_NAMED]
    ]
    if more := len(claims[MOST_NAMED:]):
        names.append(f"+{more}")
    return _("%(message)s This is about: %(claims)s.") % {
        "message": message,
        "claims": _(", ").join(names),
    }
