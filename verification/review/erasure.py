"""Erase a page or a note for legal reasons, from every check that holds it."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import F, Q

from verification.accounts.models import User
from verification.audit.erasure import erase
from verification.audit.models import Entry
from verification.checks.models import Check, CheckedClaim, Correction, StoredFlag, StoredPage
from verification.checks.run.failures import Failure
from verification.checks.run.queue import end
from verification.checks.store.packed_json import pack, unpack
from verification.checks.store.page_rows import load_articles, snapshots_of
from verification.checks.store.records import Answer, Retrieval
from verification.engine.flags.flag import Flag
from verification.engine.retrieval.urls import page_key
from verification.library.earlier import Earlier, forget
from verification.review.redaction import redact_quotations

# The payloads of these entries hold an article's own words: as its claims, or as the input.
_QUOTING = (
    "check.submitted",
    "claims.picked",
    "claims.confirmed",
    "claims.edited",
    "claim.searched",
)


@transaction.atomic
def erase_page(page: StoredPage, actor: User, reason: str) -> None:
    """Labels and verdicts stay as they were. Only the words go, also from signed-off checks."""
    rows = _copies(page)
    Check.objects.filter(pk__in={row.in_check_id for row in rows}).update(
        revision=F("revision") + 1
    )
    texts = {article.text for article in load_articles(rows).values()}
    entries: list[int] = []
    for row in rows:
        row.blank_out()
        row.save()
        entries += _erase_from_claim(row.claim, row) if row.claim else _erase_article(row)
    for stored in StoredFlag.objects.filter(page__in=rows):
        stored.packed_flag = pack(Flag, replace(stored.flag, pointers=()))
        stored.save()
    if page.url:
        _erase_snippets(page.url)
    entries += redact_quotations({row.in_check_id for row in rows}, texts)
    digests = snapshots_of(rows)
    erase(actor=actor, reason=reason, check_id=page.in_check_id, snapshots=digests, entries=entries)


def _copies(page: StoredPage) -> Sequence[StoredPage]:
    """Rows with the same text. A page that is fetched twice seldom has the same bytes."""
    digests = snapshots_of([page])
    if page.url:
        namesakes = list(StoredPage.objects.filter(url=page.url))
        texts = {pk: article.text for pk, article in load_articles(namesakes).items()}
        same = (row for row in namesakes if texts.get(row.pk, "") == texts.get(page.pk))
        digests += snapshots_of(same)
    holding = Q(text_snapshot__in=digests) | Q(raw_snapshot__in=digests)
    return list(StoredPage.objects.filter(holding | Q(pk=page.pk)))


def _erase_snippets(url: str) -> None:
    """A search result quotes the page, also where it was not read or is yet to be."""
    StoredPage.objects.filter(url=url, text_snapshot="").update(title="", snippet="")
    for claim in CheckedClaim.with_retired.filter(stage=CheckedClaim.Stage.SEARCHED):
        searches = (
            replace(s, hits=tuple(h for h in s.hits if page_key(h.url or "") != page_key(url)))
            for s in claim.retrieval.unread
        )
        claim.retrieval = replace(claim.retrieval, unread=tuple(searches))
        claim.save(update_fields=["packed_retrieval"])


def _erase_from_claim(claim: CheckedClaim, row: StoredPage) -> list[int]:
    def without_words(answer: Answer) -> bytes:
        pages = tuple(
            replace(p, passages=tuple(replace(s, mismatch=None) for s in p.passages))
            if p.search_rank == row.search_rank
            else p
            for p in answer.pages
        )
        return pack(Answer, replace(answer, pages=pages))

    claim.packed_answer = claim.packed_answer and without_words(claim.answer)
    claim.packed_first_answer = claim.packed_first_answer and without_words(claim.first_answer)
    claim.save(update_fields=["packed_answer", "packed_first_answer"])
    bylines = claim.corrections.filter(search_rank=row.search_rank, kind=Correction.Kind.BYLINE)
    bylines.update(was="", value="")
    return [
        entry.number
        for entry in Entry.objects.filter(check_id=row.in_check_id, action="evidence.corrected")
        if (entry.facts["claim"], entry.facts.get("page")) == (claim.pk, row.search_rank)
    ]


def _erase_article(row: StoredPage) -> list[int]:
    """The claims were taken from the article, so they and their queries go with it."""
    if row.earlier_than_id:
        return []
    check = row.in_check
    if check.is_unfinished:
        end(check, Failure.ERASED)
    check.title = check.search_text = "…"
    check.input = check.input if check.kind == Check.Kind.URL else ""
    check.save(update_fields=["title", "search_text", "input"])
    for claim in CheckedClaim.with_retired.filter(in_check=check):
        claim.text, claim.retrieval = "…", Retrieval(ratings=claim.retrieval.ratings)
        claim.packed_answer = claim.packed_answer and _without_claim(claim.answer)
        claim.packed_first_answer = claim.packed_first_answer and _without_claim(claim.first_answer)
        claim.save()
    forget(check.first_version().pk)
    _erase_matches(check)
    entries = Entry.objects.filter(check_id=check.pk, action__in=[*_QUOTING, "article.corrected"])
    return list(entries.values_list("number", flat=True))


def _erase_matches(check: Check) -> None:
    """Later checks keep a copy of each earlier fact-check that they were shown."""
    later = CheckedClaim.with_retired.exclude(packed_matches=b"")
    for pk, packed in list(later.values_list("pk", "packed_matches")):
        earlier = unpack(Earlier, packed)
        kept = tuple(match for match in earlier.matches if match.url != check.get_absolute_url())
        if kept != earlier.matches:
            later.filter(pk=pk).update(packed_matches=pack(Earlier, replace(earlier, matches=kept)))


def _without_claim(answer: Answer) -> bytes:
    verdict = answer.verdict and replace(answer.verdict, attribution=None)
    return pack(Answer, replace(answer, verdict=verdict))
