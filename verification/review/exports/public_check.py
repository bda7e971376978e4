"""All that may leave the desk about a check. Exports read this, and nothing confidential."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from verification.accounts.models import Desk
from verification.checks.access import RefusedError
from verification.checks.confidential import public_result
from verification.checks.display.results import CheckResult, ClaimResult, PageResult
from verification.checks.models import Check, StoredPage
from verification.engine.retrieval.urls import is_web_url, page_key
from verification.review.citations import CitedText
from verification.review.models import Appearance, ClaimRating, FlagDecision, Review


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
        """Those that people gave for the check's claims, and the article at a submitted URL."""
        check, claims = self.review.in_check, self.review.claims
        places = [each for each in check.appearances.all() if any(map(each.is_of, claims))]
        article = check.pages.articles().first() if check.kind == Check.Kind.URL else None
        url = web_address(article) if article else ""
        if article and url and page_key(url) not in {page_key(each.url) for each in places}:
            places.insert(0, Appearance(url=url, date=article.published))
        return places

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
