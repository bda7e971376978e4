"""All that may leave the desk about a check. Exports read this, and nothing confidential."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from verification.accounts.models import Desk
from verification.checks.confidential import public_result
from verification.checks.display.results import CheckResult, ClaimResult, PageResult
from verification.checks.models import Check, StoredPage
from verification.engine.retrieval.urls import is_web_url
from verification.review.models import FlagDecision, Review


@dataclass(frozen=True)
class PublicCheck:
    result: CheckResult
    review: Review
    versions: list[Check]  # up to this one, oldest first
    superseded: bool  # a later version is signed off
    outcomes: dict[int, str]  # editors' decisions by flag; their reasons stay inside
    publisher: str
    url: str  # where the fact-check is published, or else its page at the desk
    claimant_is_organisation: bool
    made_at: datetime

    @property
    def check(self) -> Check:
        return self.result.check

    @property
    def heading(self) -> str:
        """A linked or released article's headline, or else the statement that is rated."""
        return self.check.title if self.result.article else self.review.statement().text

    @property
    def pages(self) -> list[StoredPage]:
        """The submitted article and the evidence."""
        article = [self.result.article] if self.result.article else []
        evidence = [page for claim in self.result.claims for page in claim.pages]
        return [page.stored for page in article + evidence]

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


def gather(check: Check, url: str, claimant_is_organisation: bool = False) -> PublicCheck:
    result = public_result(check)
    decisions = FlagDecision.objects.filter(flag__in=result.flags)
    return PublicCheck(
        result,
        Review.of(check),
        check.versions_so_far(),
        Check.objects.filter(corrects=check, state=Check.State.SIGNED_OFF).exists(),
        dict(decisions.values_list("flag", "outcome")),
        Desk.current().name,
        url,
        claimant_is_organisation,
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
