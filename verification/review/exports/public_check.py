"""All that may leave the desk about a check. Exports read this, and nothing confidential."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from verification.accounts.models import Desk
from verification.checks.access import RefusedError
from verification.checks.confidential import public_result
from verification.checks.display.results import CheckResult, ClaimResult, PageResult
from verification.checks.models import Check, StoredPage
from verification.checks.store.drafts import load_draft
from verification.engine.claims.claim import Claim
from verification.engine.drafts.draft import Draft
from verification.engine.retrieval.urls import is_web_url, page_key
from verification.engine.text.normalise import normalise
from verification.review.citations import CitedText
from verification.review.models import Appearance, ClaimRating, FlagDecision, Review
from verification.review.omissions import unattributed


@dataclass(frozen=True)
class PublicCheck:
    review: Review
    versions: list[Check]  # up to this one, oldest first
    superseded: bool  # a later version is signed off
    publisher: str
    url: str  # where the fact-check is published, or else its page at the desk
    claimant_is_organisation: bool
    only_claim: int | None  # the one for which ClaimReview is wanted
    language: str  # of the readers' version
    made_at: datetime

    @cached_property
    def result(self) -> CheckResult:
        return public_result(self.review.in_check)

    @cached_property
    def outcomes(self) -> dict[int, str]:
        """Editors' decisions by flag. Their reasons stay inside."""
        decisions = FlagDecision.objects.filter(flag__in=self.result.flags)
        return dict(decisions.values_list("flag", "outcome"))

    @cached_property
    def text(self) -> CitedText:
        return CitedText.of(self.review)

    @cached_property
    def appearances(self) -> list[Appearance]:
        """Those that people gave, and the article at a submitted URL."""
        check, places = self.review.in_check, [*self.review.appearances]
        article = check.pages.articles().first() if check.kind == Check.Kind.URL else None
        url = web_address(article) if article else ""
        if article and url and page_key(url) not in {page_key(each.url) for each in places}:
            places.insert(0, Appearance(url=url, date=article.published))
        return places

    @cached_property
    def has_several_speakers(self) -> bool:
        return len({each.claim.speaker for each in self.published_claims if each.claim}) > 1

    def appearances_of(self, rated: ClaimRating) -> list[Appearance]:
        """A name that is given for every claim goes only to those that a transcript gives it."""
        speaker = normalise(rated.claim.speaker) if rated.claim else ""
        return [
            place if normalise(place.speaker) == speaker else self.for_everyone(place)
            for place in self.appearances
            if place.is_of(rated)
        ]

    def for_everyone(self, place: Appearance) -> Appearance:
        """Without a name that would be put to the words of several people."""
        if place.lineage or not self.has_several_speakers:
            return place
        return Appearance(url=place.url, archive_url=place.archive_url, date=place.date)

    def statement(self, rated: ClaimRating) -> Claim:
        """What is given for this claim alone comes first, then the check's, then the rest."""
        claim, places = rated.statement, self.appearances_of(rated)
        own = [place for place in places if place.lineage]
        speakers = [*(p.speaker for p in own), claim.claimant, *(p.speaker for p in places)]
        claimant = next(filter(None, speakers), "")
        return replace(
            claim,
            text=self._as_spoken(rated, claimant) if claimant else claim.text,
            claimant=claimant,
            made_on=_first_day(own) or claim.made_on or _first_day(places),
        )

    def _as_spoken(self, rated: ClaimRating, claimant: str) -> str:
        """Beside its speaker's name, a claim gets back the "we" that was filled in for a search."""
        text, span = rated.statement.text, rated.claim.span if rated.claim else None
        if span and self._draft:
            text = self._draft.as_spoken(text, span)
        return text.removeprefix(f"{rated.speaker or claimant}: ")

    @cached_property
    def _draft(self) -> Draft | None:
        return load_draft(self.review.in_check)

    @property
    def claimant(self) -> str:
        """Who made all the published claims, if one person did."""
        names = {each.statement.claimant for each in self.published_claims}
        return names.pop() if len(names) == 1 else ""

    @property
    def withholds_speakers(self) -> bool:
        """The pasted text tells who made a claim, and readers are not told."""
        return bool(unattributed(self.review, self.published_claims))

    @cached_property
    def published_claims(self) -> list[ClaimRating]:
        """The rated ones. A draft in which nothing is rated yet shows what it is about."""
        return self.review.rated or self.review.claims

    @cached_property
    def days(self) -> list[date]:
        """The day on which each version was signed off, which for a draft is taken as today."""
        signed = dict(
            Review.objects.filter(in_check__in=self.versions).values_list("pk", "signed_at")
        )
        return [timezone.localdate(signed.get(version.pk)) for version in self.versions]

    def anchor(self, rated: ClaimRating) -> str:
        """The claim's id in the readers' version."""
        return f"claim-{rated.claim.position + 1 if rated.claim else 1}"

    def require_claims(self, refusal: str) -> None:
        if self.review.in_check.pages.articles().filter(erased=True).exists():
            raise RefusedError(refusal)

    @property
    def check(self) -> Check:
        return self.result.check

    @property
    def heading(self) -> str:
        """The write-up's headline, a public article's, or else the statement that is rated."""
        subject = self.check.title if self.result.article else self.review.main.statement.text
        return self.review.headline or subject

    @property
    def pages(self) -> list[StoredPage]:
        """The submitted article, the evidence, and any earlier reading that is cited."""
        article = [self.result.article] if self.result.article else []
        evidence = [page for claim in self.result.claims for page in claim.pages]
        cited = [source.page for source in self.text.published if source.page]
        return list(dict.fromkeys([*(page.stored for page in article + evidence), *cited]))

    @property
    def status_line(self) -> str:
        """One sentence on how far a reader may rely on this copy."""
        if self.check.is_example:
            return _("An invented example.")
        if self.superseded:
            return _("This version has been corrected. Read the later one.")
        if not (self.review.signed_by and self.review.signed_at):
            return _("A draft: no editor has signed this off.")
        return _("Signed off by %(editor)s on %(date)s.") % {
            "editor": self.review.signed_by.username,
            "date": date_format(timezone.localtime(self.review.signed_at), "j M Y"),
        }


def _first_day(places: list[Appearance]) -> date | None:
    return min((place.date for place in places if place.date), default=None)


def gather(
    check: Check,
    url: str = "",
    claimant_is_organisation: bool = False,
    only_claim: int | None = None,
    language: str = "",
) -> PublicCheck:
    return PublicCheck(
        Review.of(check),
        check.versions_so_far(),
        Check.objects.filter(corrects=check, state=Check.State.SIGNED_OFF).exists(),
        Desk.current().name,
        url,
        claimant_is_organisation,
        only_claim,
        language or check.language,
        timezone.now(),
    )


def web_address(page: StoredPage) -> str:
    """The page's URL if it is safe to link to. An imported one can be any text."""
    return page.url if is_web_url(page.url) and not page.erased else ""


def further_reading(claim: ClaimResult) -> list[PageResult]:
    """Useful pages that the verdict does not quote."""
    quoted = {cited.page.stored.pk for cited in claim.quotes}
    return [
        page
        for page in claim.pages
        if page.is_useful and page.stored.is_read and page.stored.pk not in quoted
    ]
