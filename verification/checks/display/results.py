"""A check's results as typed values, in a constant number of queries."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import TypeVar
from uuid import UUID

from django.db.models import Q

from verification.checks.models import Check, CheckedClaim, Correction, StoredFlag, StoredPage
from verification.checks.models.page import same_page
from verification.checks.store.drafts import as_draft
from verification.checks.store.page_rows import load_articles
from verification.checks.store.stage_results import SearchRecord, StoredAnswer
from verification.engine.drafts.draft import Draft
from verification.engine.evidence.findings import (
    Origin,
    PageLabel,
    PageNote,
    Part,
    Passage,
    RankedPage,
    Stance,
    Verdict,
    VerdictLabel,
)
from verification.engine.retrieval.results import LINKED, Article

Item = TypeVar("Item")


@dataclass(frozen=True)
class PageResult:
    stored: StoredPage
    article: Article | None = None  # None if unread, erased, or not asked for
    ranked: RankedPage | None = None  # as it stands; None until the page is ranked
    first: RankedPage | None = None  # the models' first answer; None for a page added since
    flags: tuple[StoredFlag, ...] = ()
    earlier_pieces: tuple[StoredPage, ...] = ()  # given for the authorship flag

    @property
    def is_set_aside(self) -> bool:
        """A person excluded it, or it is the submitted article over again."""
        notes = self.ranked.notes if self.ranked else ()
        return PageNote.EXCLUDED in notes or PageNote.OWN_ARTICLE in notes

    @property
    def is_useful(self) -> bool:
        label = self.ranked and self.ranked.label
        return label in (PageLabel.USEFUL, PageLabel.VERY_USEFUL) and not self.is_set_aside

    @property
    def is_flagged(self) -> bool:
        return any(flag.is_in_force for flag in self.flags)


@dataclass(frozen=True)
class QuotedOrigin:
    """An origin that is for or against, with the passages that are quoted for it."""

    origin: Origin
    page: PageResult
    passage: Passage
    copies: tuple[PageResult, ...]  # the origin's other pages
    read_with: tuple[Passage, ...] = ()  # other passages of the page that were read together

    @property
    def passages(self) -> list[Passage]:
        """All that is quoted, in the page's order."""
        return sorted((self.passage, *self.read_with), key=lambda passage: passage.start)

    @property
    def text(self) -> str:
        return " … ".join(passage.text for passage in self.passages)


@dataclass(frozen=True)
class ClaimResult:
    stored: CheckedClaim
    searches: tuple[SearchRecord, ...]
    pages: tuple[PageResult, ...]  # best first, unread last
    verdict: Verdict | None
    first_verdict: Verdict | None
    corrections: tuple[Correction, ...]

    @property
    def quotes(self) -> tuple[QuotedOrigin, ...]:
        """Strongest first. An origin whose quoted page is erased or withheld is left out."""
        return self.quotes_for(self.verdict.origins if self.verdict else ())

    @property
    def closest(self) -> QuotedOrigin | None:
        """Where nothing is settled: the passage that comes nearest to the claim."""
        nearest = self.verdict.closest if self.verdict else None
        return next(iter(self.quotes_for([nearest] if nearest else [])), None)

    @property
    def parts(self) -> list[tuple[Part, QuotedOrigin | None]]:
        """Each part of the claim, with the quote that decides it or comes nearest."""
        found = []
        for part in self.verdict.parts if self.verdict else ():
            verdict = part.verdict
            side = Stance.REFUTES if verdict.label == VerdictLabel.REFUTED else Stance.SUPPORTS
            origins = sorted(verdict.origins, key=lambda origin: origin.stance != side)
            quotes = self.quotes_for([*origins, *filter(None, [verdict.closest])])
            found.append((part, quotes[0] if quotes else None))
        return found

    @property
    def unread(self) -> list[PageResult]:
        """Not those that someone has added again, and that were read then."""
        rows = [page.stored for page in self.pages]
        mended = [row for row in rows if row.added and row.url and row.is_read]
        unread = (page for page in self.pages if not page.stored.is_read)
        return [page for page in unread if not any(same_page(page.stored, row) for row in mended)]

    @property
    def decided_by_person(self) -> bool:
        """Whether a correction gave the verdict, so that no model's record says anything of it."""
        now, first = self.verdict, self.first_verdict
        return bool(now and (now.by_correction or (first and first.label != now.label)))

    def quotes_for(self, origins: Sequence[Origin]) -> tuple[QuotedOrigin, ...]:
        pages = {page.stored.search_rank: page for page in self.pages}
        return tuple(
            QuotedOrigin(
                origin,
                page,
                passage,
                tuple(pages[r] for r in origin.pages if r != origin.quote_page and r in pages),
                tuple(p for p in page.ranked.passages if p.start in origin.also_quoted),
            )
            for origin in origins
            if (page := pages.get(origin.quote_page)) and page.ranked
            for passage in [p for p in page.ranked.passages if p.start == origin.quote_start][:1]
        )

    @property
    def has_later(self) -> bool:
        """Whether any page was published after the claim was made."""
        return any(page.ranked and PageNote.LATER in page.ranked.notes for page in self.pages)

    @property
    def excludes_later(self) -> bool:
        values = [c.value for c in self.corrections if c.kind == Correction.Kind.EXCLUDE_LATER]
        return bool(values and values[-1])

    @property
    def is_stale(self) -> bool:
        """Whether a correction is still waiting to be reflected in the verdict."""
        return bool(self.corrections) and self.corrections[-1].pk > self.stored.weighed_to


@dataclass(frozen=True)
class CheckResult:
    check: Check
    article: PageResult | None  # the submitted URL or text, once it is read
    claims: tuple[ClaimResult, ...]
    flags: tuple[StoredFlag, ...]  # on the article and on evidence

    @cached_property
    def draft(self) -> Draft | None:
        page = self.article
        return as_draft(self.check, page.stored, page.article) if page and page.article else None

    @cached_property
    def corrected(self) -> set[UUID]:
        """The desk's checks that a correction has replaced. Any claim may have matched one."""
        later = Check.objects.filter(corrects__isnull=False, state=Check.State.SIGNED_OFF)
        return set(later.order_by().values_list("corrects", flat=True))

    @property
    def shows_preview(self) -> bool:
        return any(not claim.verdict and claim.stored.retrieval.preview for claim in self.claims)

    @property
    def as_typed(self) -> str:
        """The post or question that the claim was taken from, unless the two are the same."""
        typed = self.check.input if self.check.kind == Check.Kind.CLAIM else ""
        is_checked = any(claim.stored.text.split() == typed.split() for claim in self.claims)
        return "" if is_checked else typed


def load_result(
    check: Check,
    *,
    confidential: bool = True,
    all_texts: bool = False,
    text_of: int | None = None,
    only: Collection[int] | None = None,
) -> CheckResult:
    """Load everything that a check found.

    Exports pass `confidential=False`, which leaves out confidential pages with their flags and
    corrections. Text is loaded for the article and for pages that have passages, or for every
    page with `all_texts`, or for the one page `text_of`. With `only`, the other claims have their
    verdicts, and of their pages just those that the article links to.
    """
    claims = list(check.claims.all())
    current = check.pages.current()
    if only is not None:
        current = current.filter(Q(claim=None) | Q(claim__in=only) | Q(provider=LINKED))
    rows = [row for row in current if confidential or not row.confidential]
    by_id = {row.pk: row for row in rows}
    flags = tuple(flag for flag in check.flags.all() if flag.page_id in by_id)
    for flag in flags:
        flag.page = by_id[flag.page_id]
    corrections = Correction.objects.filter(claim__in_check=check).select_related("by")
    corrections_of = _grouped(corrections, "claim_id")

    answers = {claim.pk: _answers(claim) for claim in claims}
    quoted = {
        (claim_id, page.search_rank)
        for claim_id, both in answers.items()
        for answer in both
        for page in answer.pages
        if page.passages
    }
    shown = (
        r for r in rows if all_texts or (r.claim_id, r.search_rank) in quoted or not r.claim_id
    )
    articles = load_articles((row for row in rows if row.pk == text_of) if text_of else shown)
    flags_of = _grouped(flags, "page_id")
    pieces_of = _grouped(check.pages.exclude(earlier_than=None), "earlier_than_id")
    pages = (
        PageResult(
            row,
            articles.get(row.pk),
            flags=tuple(flags_of[row.pk]),
            earlier_pieces=tuple(pieces_of[row.pk]),
        )
        for row in rows
    )
    pages_of = _grouped(pages, "stored.claim_id")
    return CheckResult(
        check,
        next(iter(pages_of[None]), None),
        tuple(
            _claim_result(
                claim,
                *answers[claim.pk],
                {page.stored.search_rank: page for page in pages_of[claim.pk]},
                corrections_of[claim.pk],
            )
            for claim in claims
        ),
        flags,
    )


def _grouped(items: Iterable[Item], attribute: str) -> defaultdict[int | None, list[Item]]:
    groups, key_of = defaultdict[int | None, list[Item]](list), attrgetter(attribute)
    for item in items:
        groups[key_of(item)].append(item)
    return groups


def _answers(claim: CheckedClaim) -> tuple[StoredAnswer, StoredAnswer]:
    first = claim.first_answer
    return claim.answer if claim.packed_answer else first, first


def _claim_result(
    claim: CheckedClaim,
    answer: StoredAnswer,
    first_answer: StoredAnswer,
    pages: Mapping[int, PageResult],
    corrections: Sequence[Correction],
) -> ClaimResult:
    ranked = {page.search_rank: page for page in answer.pages}
    first = {page.search_rank: page for page in first_answer.pages}
    order = [rank for rank in ranked if rank in pages] + [r for r in pages if r not in ranked]
    return ClaimResult(
        claim,
        claim.retrieval.searches,
        tuple(
            replace(
                pages[rank],
                ranked=_with_text(ranked.get(rank), pages[rank].article),
                first=_with_text(first.get(rank), pages[rank].article),
            )
            for rank in order
        ),
        answer.verdict,
        first_answer.verdict,
        tuple(c for c in corrections if c.search_rank is None or c.search_rank in pages),
    )


def _with_text(page: RankedPage | None, article: Article | None) -> RankedPage | None:
    if page is None:
        return None
    if article is None:
        return replace(page, passages=())
    passages = (replace(p, text=article.text[p.start : p.end]) for p in page.passages)
    return replace(page, passages=tuple(passages))
