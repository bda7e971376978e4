"""A check as JSON, the same from the API and from the command line."""

from collections.abc import Sequence
from datetime import date

from pydantic import BaseModel

from verification.checks.display.clashes import clashes_of
from verification.checks.display.own_sources import LinkFinding, own_sources
from verification.checks.display.results import CheckResult, ClaimResult, PageResult
from verification.checks.display.verdict_text import failure_message, working
from verification.checks.images.copies import scanned_pages_of
from verification.checks.images.leads import worded_leads
from verification.checks.images.reverse_search import ReverseSearch, reverse_searches
from verification.checks.images.seen_before import Sighting
from verification.engine.drafts.draft import Draft
from verification.engine.drafts.outline import Clashing, Sign, Statement
from verification.engine.evidence.findings import PageNote, Verdict
from verification.engine.images.doubts import doubtful_figures
from verification.page_statuses import PAGE_STATUSES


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
    from_pixels: bool  # its text was read from an image or a scan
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


class LinkOut(BaseModel):
    """What the page that the claim's sentence links to says of it."""

    page: int
    url: str | None
    finding: LinkFinding


class ClaimOut(BaseModel):
    id: int
    text: str
    start: int | None  # its place in the article's text
    end: int | None
    speaker: str | None
    time: int | None  # seconds into a transcript
    links: list[LinkOut]
    searches: list[SearchOut]
    focus: str | None  # for "X said Y": `quote` or `content`
    search_incomplete: bool
    verdict: VerdictOut | None
    provisional: str | None  # a verdict's label, only while slow pages keep the real one waiting
    parts: list[PartOut]  # empty for a claim of one part
    pages: list[PageOut]


class StatementOut(BaseModel):
    start: int
    end: int
    text: str
    speaker: str | None
    time: int | None
    wording: str  # as it would be checked, with "he", "we" and "last year" filled in
    signs: list[Sign]
    links: list[str]
    confidential: bool  # it may give a source away


class PlaceOut(BaseModel):
    start: int | None  # None in the title
    text: str


class ClashOut(BaseModel):
    kind: Clashing
    places: list[PlaceOut]


class ArticleOut(BaseModel):
    url: str | None
    title: str
    author: str
    published: date | None
    text: str
    from_pixels: bool
    statements: list[StatementOut]
    clashes: list[ClashOut]


class SightingOut(BaseModel):
    check: str | None
    entry: int | None  # of the library


class PixelsOut(BaseModel):
    page: int
    sha256: str  # of the file as it was submitted
    status: str  # `read`, or why it has no text
    notice: str | None  # the same in words
    doubtful_figures: list[str]


class ScanOut(PixelsOut):
    numbers: list[int]  # of the PDF's pages that were read from their pixels


class ImageOut(PixelsOut):
    width: int
    height: int
    leads: list[str]  # what the file says of itself, without the place
    reverse_search: list[ReverseSearch]
    seen_before: list[SightingOut]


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
    image: ImageOut | None = None
    scan: ScanOut | None = None
    claims: list[ClaimOut] = []
    flags: list[FlagOut] = []


def check_out(result: CheckResult, seen: Sequence[Sighting] = ()) -> CheckOut:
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
        article=_article(result.article, result.draft) if result.article else None,
        image=_image(result.article, seen) if result.article else None,
        scan=_scan(result.article) if result.article else None,
        claims=[_claim(claim, result.draft) for claim in result.claims],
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


def check_json(result: CheckResult, seen: Sequence[Sighting] = ()) -> dict[str, object]:
    return check_out(result, seen).model_dump(mode="json")


def _pixels(page: PageResult) -> PixelsOut:
    row = page.stored
    return PixelsOut(
        page=row.pk,
        sha256=row.raw_snapshot,
        status=row.status,
        notice=None if row.is_read else str(PAGE_STATUSES[row.status]),
        doubtful_figures=doubtful_figures(page.article.text) if page.article else [],
    )


def _scan(page: PageResult) -> ScanOut | None:
    row = page.stored
    if row.image_hash or row.erased or not (row.is_exhibit or row.from_pixels):
        return None
    return ScanOut(**dict(_pixels(page)), numbers=list(scanned_pages_of(row)))


def _image(page: PageResult, seen: Sequence[Sighting]) -> ImageOut | None:
    row = page.stored
    if not (traits := row.traits):
        return None
    return ImageOut(
        **dict(_pixels(page)),
        width=traits.width,
        height=traits.height,
        leads=worded_leads(traits.leads),
        reverse_search=reverse_searches(row),
        seen_before=[
            SightingOut(
                check=str(one.check.pk) if one.check else None,
                entry=one.entry.pk if one.entry else None,
            )
            for one in seen
        ],
    )


def _article(page: PageResult, draft: Draft | None) -> ArticleOut:
    row = page.stored
    text = page.article.text if page.article else ""
    return ArticleOut(
        url=row.url or None,
        title=row.title,
        author=row.author,
        published=row.published,
        text=text,
        from_pixels=row.from_pixels,
        statements=[_statement(one, draft) for one in draft.outline.statements] if draft else [],
        clashes=[
            ClashOut(kind=c.kind, places=[PlaceOut(start=p.start, text=p.words) for p in c.places])
            for c in (clashes_of(draft) if draft else ())
        ],
    )


def _statement(statement: Statement, draft: Draft) -> StatementOut:
    span = start, end = statement.start, statement.end
    return StatementOut(
        start=start,
        end=end,
        text=draft.words(span),
        speaker=draft.speaker_at(start) or None,
        time=draft.second_at(start),
        wording=draft.wording(statement),
        signs=list(statement.signs),
        links=draft.links(span),
        confidential=statement.confidential,
    )


def _claim(claim: ClaimResult, draft: Draft | None) -> ClaimOut:
    verdict, span = claim.verdict, claim.stored.span if draft else None
    return ClaimOut(
        id=claim.stored.pk,
        text=claim.stored.text,
        start=span[0] if span else None,
        end=span[1] if span else None,
        speaker=(draft.speaker_at(span[0]) or None) if draft and span else None,
        time=draft.second_at(span[0]) if draft and span else None,
        links=[
            LinkOut(page=one.page.stored.pk, url=one.page.stored.url or None, finding=one.finding)
            for one in own_sources(claim)
        ],
        searches=[
            SearchOut(provider=s.provider, query=s.query.text, status=s.status)
            for s in claim.searches
        ],
        focus=claim.stored.focus if verdict and verdict.attribution else None,
        search_incomplete=claim.stored.search_incomplete,
        verdict=_verdict(verdict) if verdict else None,
        provisional=preview.verdict if (preview := claim.stored.retrieval.preview) else None,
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
        from_pixels=row.from_pixels,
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
