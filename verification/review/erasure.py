"""Erase a page or a note for legal reasons, with every copy of it that the desk holds."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import F, Max, Q

from verification.accounts.models import User
from verification.audit.erased_marks import bar, erasure_marks
from verification.audit.erased_pictures import bar_pictures
from verification.audit.erasure import erase
from verification.audit.models import TrailEntry
from verification.checks.models import Check, CheckedClaim, Correction, StoredPage
from verification.checks.run import queue
from verification.checks.run.failures import Failure
from verification.checks.store import scrubbing
from verification.checks.store.packed_json import pack, unpack
from verification.checks.store.page_rows import load_articles, snapshots_of
from verification.checks.store.spare_snapshots import let_go
from verification.engine.retrieval.urls import page_key
from verification.library.earlier import Earlier, forget
from verification.library.models import Entry as LibraryEntry
from verification.review.copies import (
    Copy,
    addresses_of,
    checks_of,
    entries_at,
    find_copies,
    readings_of,
)
from verification.review.models import Appearance, Review
from verification.review.redaction import appearances_at, redact_quotations, with_later_versions

MAX_REASON = 500  # characters


def erase_page(
    page: StoredPage, actor: User, reason: str, also: Collection[str] = ()
) -> TrailEntry:
    """Labels and verdicts stay. The words and the address go, also from signed-off checks.

    `also` holds the keys of the near copies that go too. The entry tells what went and is left.
    """
    newest = StoredPage.objects.aggregate(last=Max("pk"))["last"]
    found = find_copies(page)
    chosen = [copy for copy in found if not copy.is_near or copy.key in also]
    rows = readings_of([copy.holder for copy in chosen if isinstance(copy.holder, StoredPage)])
    others = {copy.key: copy for copy in chosen if not isinstance(copy.holder, StoredPage)}
    others |= {copy.key: copy for copy in map(Copy, entries_at(addresses_of(rows)))}
    # An article's claims go with it, and so does its check from "Checked before?".
    articles = {row.in_check.get_absolute_url() for row in rows if _is_article(row)}
    named = addresses_of(rows) | {*map(page_key, articles)}
    naming, appearances = _claims_that_name(named), appearances_at(named)
    started_on = checks_of(named)

    with transaction.atomic():
        rows = readings_of(rows, newer_than=newest)
        checks = with_later_versions({row.in_check_id for row in rows}) | {*naming.values()}
        checks |= {*appearances.values(), *started_on}
        _hold(checks)
        rows = list(StoredPage.objects.filter(pk__in=[row.pk for row in rows]))
        urls = [url for row in rows for url in (row.url, row.served_from) if url]
        texts = {article.text for article in load_articles(rows).values()}
        quotable = texts | {row.title for row in rows} | {row.snippet for row in rows}
        bar(erasure_marks(urls, texts).union(*map(_library_marks, others.values())))
        bar_pictures(row.traits.detail for row in rows if row.traits)

        gone = [*(Copy(row).key for row in rows), *others]
        left = [copy.key for copy in found if copy.key not in gone]
        entries = scrubbing.entries_about(rows) + _unname(naming, named)
        _erase_rows(rows)
        started_on |= {row.in_check_id for row in rows if _is_article(row)}
        for check in Check.objects.filter(pk__in=started_on):
            entries += _erase_claims(check)
        for copy in others.values():
            copy.holder.delete()
        Appearance.objects.filter(pk__in=appearances).delete()
        quotations, quoting = redact_quotations(checks, quotable, named)
        facts: dict[str, object] = {
            "claim": page.claim_id,
            "page": page.search_rank,
            "erased": gone,
            "left": left,
            "checks": sorted(map(str, checks)),
            "quotations": quotations,
        }
        payloads = TrailEntry.objects.filter(pk__in=[*entries, *quoting], payload__isnull=False)

        def record(check_id: UUID, facts: dict[str, object]) -> TrailEntry:
            return erase(
                actor=actor,
                reason=reason,
                check_id=check_id,
                snapshots=snapshots_of(row for row in rows if row.in_check_id == check_id),
                entries=payloads.filter(check_id=check_id).values_list("pk", flat=True),
                facts=facts,
            )

        report = record(page.in_check_id, facts)
        for check_id in sorted(checks - {page.in_check_id}):
            record(check_id, {"with_entry": report.number})
    return report


def _library_marks(copy: Copy) -> set[str]:
    """A check holds only an excerpt of a long document, and an import would bring all of it."""
    entry = copy.holder
    return erasure_marks([entry.url], [entry.text]) if isinstance(entry, LibraryEntry) else set()


def _is_article(row: StoredPage) -> bool:
    return not (row.claim_id or row.earlier_than_id)


def _hold(check_ids: Collection[UUID]) -> None:
    """A run in progress has the words in its memory, so it starts again from what is stored."""
    checks = Check.objects.filter(pk__in=check_ids)
    for check in list(checks.select_for_update().order_by("pk")):
        if check.status == Check.Status.RUNNING:
            queue.requeue(check)
    checks.update(revision=F("revision") + 1)


def _erase_rows(rows: Sequence[StoredPage]) -> None:
    ranks = defaultdict(set)
    for row in rows:
        row.blank_out()
        row.save()
        if row.claim_id:
            ranks[row.claim_id].add(row.search_rank)
    scrubbing.scrub_flags(rows)
    for claim in CheckedClaim.with_retired.filter(pk__in=ranks):
        scrubbing.scrub_passages(claim, ranks[claim.pk])
        bylines = Q(kind=Correction.Kind.BYLINE) | Q(kind=Correction.Kind.LAPSED)
        claim.corrections.filter(bylines, search_rank__in=ranks[claim.pk]).update(was="", value="")


def _erase_claims(check: Check) -> list[int]:
    """They were taken from the article, so they and their queries go with it."""
    if check.is_unfinished:
        queue.end(check, Failure.ERASED)
    check.title = check.search_text = scrubbing.NO_WORDS
    check.input = check.claimant = ""
    check.save(update_fields=["title", "search_text", "input", "claimant"])
    for claim in CheckedClaim.with_retired.filter(in_check=check):
        scrubbing.scrub_claim(claim)
    Review.objects.filter(in_check=check).update(speakers={})
    Correction.objects.filter(claim__in_check=check, kind=Correction.Kind.QUERY).delete()
    pieces = check.pages.filter(earlier_than__in=check.pages.articles())  # they name its writer
    let_go(snapshots_of(pieces))
    pieces.delete()
    forget(check.first_version().pk)
    entries = TrailEntry.objects.filter(check_id=check.pk).exclude(action__startswith="review.")
    return list(entries.exclude(action="text.erased").values_list("number", flat=True))


def _claims_that_name(addresses: Collection[str]) -> dict[int, UUID]:
    """With their checks: those shown the page as an earlier fact-check, or about to read it."""
    claims = CheckedClaim.with_retired.order_by()
    matched = claims.exclude(packed_matches=b"").values_list("pk", "in_check", "packed_matches")
    naming = {
        pk: check_id
        for pk, check_id, packed in matched.iterator()
        if any(page_key(match.url) in addresses for match in unpack(Earlier, packed).matches)
    }
    for claim in claims.filter(stage__lt=CheckedClaim.Stage.DECIDED):
        kept = claim.retrieval
        hits = (hit for search in kept.unread for hit in search.hits)
        urls = [*(hit.url or "" for hit in hits), *(kept.preview.urls if kept.preview else ())]
        if any(page_key(url) in addresses for url in urls):
            naming[claim.pk] = claim.in_check_id
    return naming


def _unname(naming: dict[int, UUID], addresses: Collection[str]) -> list[int]:
    for claim in CheckedClaim.with_retired.filter(pk__in=naming):
        if claim.packed_matches:
            earlier = unpack(Earlier, claim.packed_matches)
            kept = tuple(m for m in earlier.matches if page_key(m.url) not in addresses)
            claim.packed_matches = pack(Earlier, replace(earlier, matches=kept))
        searches = (
            replace(s, hits=tuple(h for h in s.hits if page_key(h.url or "") not in addresses))
            for s in claim.retrieval.unread
        )
        claim.retrieval = replace(claim.retrieval, unread=tuple(searches), preview=None)
        claim.save(update_fields=["packed_matches", "packed_retrieval"])
    entries = TrailEntry.objects.filter(check_id__in=naming.values(), action="claim.matched")
    return [entry.number for entry in entries if entry.facts["claim"] in naming]
