"""Published fact-checks, from Google. They answer "checked before?", never as evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from verification.engine.retrieval.addresses import Network
from verification.engine.retrieval.outbound import Client
from verification.engine.retrieval.providers.failures import Cause
from verification.engine.retrieval.providers.replies import (
    Json,
    SearchError,
    ask,
    day,
    member,
    objects,
    text,
)
from verification.engine.retrieval.results import SearchStatus
from verification.engine.retrieval.urls import is_web_url

_BAD_KEY = (
    SearchStatus.MISCONFIGURED,
    Cause.GOOGLE_BAD_KEY,
)
_REFUSALS = {
    400: _BAD_KEY,
    401: _BAD_KEY,
    403: _BAD_KEY,
    429: (SearchStatus.RATE_LIMITED, Cause.GOOGLE_QUOTA),
}


@dataclass(frozen=True)
class PublishedCheck:
    claim: str
    url: str
    rating: str = ""  # as the publisher wrote it
    publisher: str = ""
    title: str = ""
    claimant: str = ""
    language: str = ""
    reviewed_on: date | None = None


@dataclass(frozen=True)
class Lookup:
    status: SearchStatus
    checks: tuple[PublishedCheck, ...] = ()  # Google gives no relevance score: match them yourself
    detail: str = ""


@dataclass(frozen=True)
class GoogleFactCheck:
    key: str = field(repr=False)
    contact: str = ""
    address: str = "https://factchecktools.googleapis.com/v1alpha1/claims:search"
    allowed: Sequence[Network] = ()
    name = "google_factcheck"

    def look_up(self, claim: str) -> Lookup:
        """Fact-checks in any language. Never raises."""
        key = self.key.strip()
        if not (key and key.isascii() and key.isprintable()):
            detail = Cause.GOOGLE_NO_KEY.detail()
            return Lookup(SearchStatus.MISCONFIGURED, detail=detail)
        client = Client(self.allowed, self.contact)
        fields: dict[str, str | int] = {"query": claim[:400], "pageSize": 20}
        try:
            # In a header the key stays out of every log that keeps URLs.
            reply = ask(client, self.address, fields, _REFUSALS, {"X-Goog-Api-Key": key})
        except SearchError as error:
            return Lookup(error.status, detail=str(error))
        found = [
            _check(item, review)
            for item in objects(reply.get("claims"))
            for review in objects(item.get("claimReview"))
        ]
        checks = tuple(c for c in found if c.claim and is_web_url(c.url))
        return Lookup(SearchStatus.OK if checks else SearchStatus.EMPTY, checks)


def _check(item: Json, review: Json) -> PublishedCheck:
    publisher = review.get("publisher")
    return PublishedCheck(
        claim=text(item.get("text")),
        url=text(review.get("url")),
        rating=text(review.get("textualRating")),
        publisher=text(member(publisher, "name")) or text(member(publisher, "site")),
        title=text(review.get("title")),
        claimant=text(item.get("claimant")),
        language=text(review.get("languageCode")),
        reviewed_on=day(review.get("reviewDate")),
    )
