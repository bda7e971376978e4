"""Citing a passage, and numbering the citations that a summary holds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from string import ascii_lowercase

from django.db import transaction
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import record
from verification.checks.access import RefusedError, lock, require_open
from verification.checks.edit.versions import copy_row
from verification.checks.models import Check, StoredPage
from verification.checks.models.page import same_page
from verification.checks.store.page_rows import load_articles
from verification.review import markup
from verification.review.models import Citation, ClaimRating, Review

# Letters, so that nobody takes a marker for the number that readers will see.
KEYS = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]
LONGEST_QUOTE = 3_000  # characters

Span = tuple[int, int]


@transaction.atomic
def cite(user: User, check: Check, page_id: int, words: Sequence[Span] | str) -> Citation:
    """Cite a page's passages, given by their places or their words. None cites the whole page.

    Nothing is published until the summary holds the marker, so the revision stays as it is.
    """
    check = lock(user, check.pk)
    require_open(check)
    page = get_object_or_404(check.pages.exclude(claim=None), pk=page_id)
    if _as_they_stand(check, [page])[page.pk].confidential:
        raise RefusedError(
            _("A confidential page cannot be cited. To publish it, untick “Confidential” first.")
        )
    if not (page.claim and (article := load_articles([page]).get(page.pk))):
        raise RefusedError(_("This page has no text to cite."))
    values = {"page": page, "lineage": page.claim.lineage, "spans": _spans(words, article.text)}
    earlier = list(check.citations.all())
    for citation in earlier:
        if (citation.page_id, citation.spans) == (page.pk, values["spans"]):
            return citation
    if len(earlier) == len(KEYS):
        raise RefusedError(_("A check holds up to %(most)d citations.") % {"most": len(KEYS)})
    citation = check.citations.create(key=KEYS[len(earlier)], **values)
    facts = {"claim": page.claim_id, "page": page.search_rank, "key": citation.key}
    record("review.cited", actor=user, check_id=check.pk, facts=facts)
    return citation


def _spans(words: Sequence[Span] | str, text: str) -> list[list[int]]:
    if isinstance(words, str):
        found = re.search(r"\s+".join(map(re.escape, words.split())), text)
        words = [found.span() if found else (0, 0)] if words.strip() else []
    spans: list[list[int]] = []
    for start, end in sorted(words):
        if not 0 <= start < end <= len(text):
            raise RefusedError(_("Those words are not on the page."))
        if spans and not text[spans[-1][1] : start].strip():  # nothing is left out between them
            spans[-1][1] = max(end, spans[-1][1])
        else:
            spans.append([start, end])
    if sum(end - start for start, end in spans) > LONGEST_QUOTE:
        raise RefusedError(
            _("A citation quotes up to %(most)d characters.") % {"most": LONGEST_QUOTE}
        )
    return spans


def copy_citations(signed: Check, correction: Check) -> None:
    """A passage of a reading that the correction does not hold stays with the earlier version."""
    pages = list(correction.pages.exclude(claim=None))
    for citation in signed.citations.select_related("page"):
        page = citation.page
        twins = (
            row
            for row in pages
            if page and same_page(row, page) and row.text_snapshot == page.text_snapshot
        )
        twin = next(twins, page)
        copy_row(citation, in_check_id=correction.pk, page_id=twin and twin.pk)


@dataclass(frozen=True)
class Source:
    """A citation as things stand. One that may not be published has no page and no quote."""

    citation: Citation
    is_used: bool
    number: int | None = None
    page: StoredPage | None = None
    quote: str = ""


@dataclass(frozen=True)
class CitedText:
    """A summary with its citations, which are numbered in the order in which it holds them."""

    markdown: str
    paragraphs: list[tuple[str, list[str]]]  # the words of each, and the keys that it cites
    sources: list[Source]  # those in the text first, in its order

    @classmethod
    def of(cls, review: Review) -> "CitedText":
        check, text = review.in_check, review.markdown
        citations = {each.key: each for each in check.citations.select_related("page")}
        paragraphs = list(markup.paragraphs(text, citations))
        if not citations:
            return cls(text, paragraphs, [])
        used = dict.fromkeys(key for _words, keys in paragraphs for key in keys)
        cited = [each.page for each in citations.values() if each.page]
        articles, pages = load_articles(cited), _as_they_stand(check, cited)
        sources, numbers = [], dict[tuple[str, str], int]()
        for key in used | dict.fromkeys(citations):
            citation, is_used = citations[key], key in used
            page, article = pages.get(citation.page_id), articles.get(citation.page_id or 0)
            if not (page and article) or page.confidential or page.erased:
                sources.append(Source(citation, is_used))
                continue
            passages = (" ".join(article.text[a:b].split()) for a, b in citation.spans)
            quote = " … ".join(dict.fromkeys(passages))  # a page may repeat a sentence
            # Each claim has its own row for a page, but readers need the same words only once.
            words = page.url or page.text_snapshot, quote
            number = numbers.setdefault(words, len(numbers) + 1) if is_used else None
            sources.append(Source(citation, is_used, number, page, quote))
        return cls(text, paragraphs, sources)

    @property
    def published(self) -> list[Source]:
        return _once_each(self.sources)

    def html(self, direction: str = "") -> SafeString:
        numbers = {source.citation.key: source.number for source in self.sources}
        return markup.to_html(self.markdown, numbers, direction)

    def for_claim(self, rated: ClaimRating) -> list[Source]:
        return _once_each(each for each in self.sources if each.citation.lineage == rated.lineage)

    def words(self, citing: Sequence[Source] | None = None) -> str:
        """The text without its markup, or just the paragraphs that cite one of some sources."""
        numbers = {source.number for source in citing or ()}
        wanted = {source.citation.key for source in self.sources if source.number in numbers}
        return "\n\n".join(
            words for words, keys in self.paragraphs if citing is None or wanted.intersection(keys)
        )


def _once_each(sources: Iterable[Source]) -> list[Source]:
    numbered = {source.number: source for source in reversed([*sources]) if source.number}
    return [numbered[number] for number in sorted(numbered)]


def _as_they_stand(check: Check, cited: Sequence[StoredPage]) -> dict[int | None, StoredPage]:
    """After a new search a page has another row, and that is the one which people correct.

    If any claim holds the page as confidential, it is so for all.
    """
    likely = Q(text_snapshot__in={page.text_snapshot for page in cited}) | Q(confidential=True)
    rows = list(check.pages.filter(likely).exclude(claim=None))
    current = set(check.claims.values_list("pk", flat=True))
    standing: dict[int | None, StoredPage] = {}
    for page in cited:
        twins = [row for row in rows if same_page(row, page)]
        twins = [row for row in twins if row.claim_id in current] or twins or [page]
        standing[page.pk] = min(twins, key=lambda row: (not row.confidential, row != page))
    return standing
