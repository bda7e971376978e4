"""A check as JSON, the same from the API and from the command line."""

from datetime import date

from pydantic import BaseModel

from verification.checks.display.results import CheckResult, ClaimResult, PageResult
from verification.checks.display.verdict_text import failure_message, working
from verification.engine.evidence.findings import PageNote, Verdict


class PassageOut(BaseModel):
    text: str
    label: str
    stance: str
    start: int
    end: int
    part: int | None  # which of the claim's parts the stance is on
    working: str | None  # how an exact check came to the stance


class PageOut(BaseModel):
    id: int
    url: str | None
    title: str
    search_rank: int
    status: str
    label: str | None
    origin: int | None
    excluded: bool  # by a person, so it does not count
    passages: list[PassageOut]


class SearchOut(BaseModel):
    provider: str
    query: str
    status: str


class VerdictOut(BaseModel):
    label: str
    p_true: float


class PartOut(BaseModel):
    text: str
    verdict: VerdictOut


class ClaimOut(BaseModel):
    id: int
    text: str
    searches: list[SearchOut]
    focus: str | None  # for "X said Y": `quote` or `content`
    search_incomplete: bool
    verdict: VerdictOut | None
    parts: list[PartOut]  # empty for a claim of one part
    pages: list[PageOut]


class ArticleOut(BaseModel):
    url: str | None
    title: str
    author: str
    published: date | None
    text: str


class FlagOut(BaseModel):
    id: int
    kind: str
    url: str | None
    state: str
    score: float | None
    reason: str | None


class CheckOut(BaseModel):
    id: str | None
    input: str
    language: str | None
    status: str
    error: str | None
    claimant: str | None = None
    made_on: date | None = None
    input_withheld: bool = False  # it is confidential, and `input` holds the claims in its place
    needs_confirmation: bool = False
    article: ArticleOut | None = None
    claims: list[ClaimOut] = []
    flags: list[FlagOut] = []


def check_out(result: CheckResult) -> CheckOut:
    check = result.check
    return CheckOut(
        id=str(check.pk),
        input=check.input,
        language=check.language or None,
        status=check.status,
        error=failure_message(check) or None,
        claimant=check.claimant or None,
        made_on=check.made_on,
        input_withheld=check.input_withheld,
        needs_confirmation=check.needs_confirmation,
        article=_article(result.article) if result.article else None,
        claims=[_claim(claim) for claim in result.claims],
        flags=[
            FlagOut(
                id=stored.pk,
                kind=stored.kind,
                url=stored.page.url or None,
                state=stored.state,
                score=stored.flag.score,
                reason=stored.flag.reason,
            )
            for stored in result.flags
        ],
    )


def check_json(result: CheckResult) -> dict[str, object]:
    return check_out(result).model_dump(mode="json")


def _article(page: PageResult) -> ArticleOut:
    row = page.stored
    text = page.article.text if page.article else ""
    return ArticleOut(
        url=row.url or None, title=row.title, author=row.author, published=row.published, text=text
    )


def _claim(claim: ClaimResult) -> ClaimOut:
    verdict = claim.verdict
    return ClaimOut(
        id=claim.stored.pk,
        text=claim.stored.text,
        searches=[
            SearchOut(provider=s.provider, query=s.query.text, status=s.status)
            for s in claim.searches
        ],
        focus=claim.stored.focus if verdict and verdict.attribution else None,
        search_incomplete=claim.stored.search_incomplete,
        verdict=_verdict(verdict) if verdict else None,
        parts=[PartOut(text=part.text, verdict=_verdict(part.verdict)) for part, _ in claim.parts],
        pages=[_page(page, claim) for page in claim.pages],
    )


def _verdict(verdict: Verdict) -> VerdictOut:
    return VerdictOut(label=verdict.label, p_true=verdict.p_true)


def _page(page: PageResult, claim: ClaimResult) -> PageOut:
    row, ranked = page.stored, page.ranked
    return PageOut(
        id=row.pk,
        url=row.url or None,
        title=row.title,
        search_rank=row.search_rank,
        status=row.shown_status,
        label=ranked.label if ranked else None,
        origin=ranked.origin if ranked else None,
        excluded=bool(ranked and PageNote.EXCLUDED in ranked.notes),
        passages=[
            PassageOut(
                text=p.text,
                label=p.label,
                stance=p.stance,
                start=p.start,
                end=p.end,
                part=p.part,
                working=working(p, page, claim) or None,
            )
            for p in (ranked.passages if ranked else ())
        ],
    )
