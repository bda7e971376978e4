"""After the verdicts: flag the submitted article, and the pages that the verdicts rest on."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from django.db import DatabaseError

from verification.audit.trail import Event, record, record_many
from verification.checks.edit.claims import note_article_flags
from verification.checks.models import Check, CheckedClaim, StoredFlag, StoredPage
from verification.checks.models.page import PENDING
from verification.checks.run.leases import Lease
from verification.checks.run.page_reader import shared_reader
from verification.checks.store.packed_json import pack
from verification.checks.store.page_rows import fill_rows, load_articles, snapshots_of
from verification.engine.evidence.findings import VerdictLabel
from verification.engine.flags.authorship.prose import MOST_KNOWN
from verification.engine.flags.flag import Flag
from verification.engine.retrieval.results import Article
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools
from verification.flags.article_flags import flag_article
from verification.library.authors import known_writing

_RESTING = (VerdictLabel.SUPPORTED, VerdictLabel.REFUTED, VerdictLabel.CONFLICTING)

logger = logging.getLogger(__name__)


def flag_pages(lease: Lease, claims: Sequence[CheckedClaim], tools: Tools) -> None:
    check = lease.check
    _read_earlier_pieces(lease)
    rows = _due(check, claims)
    articles = load_articles(rows)
    found = []
    for row in (row for row in rows if row.pk in articles):
        try:
            found.append((row, *_assess(row, articles[row.pk], tools)))
        except Exception as error:
            # One odd page of evidence must not fail a check that has its verdict.
            if not row.claim_id or isinstance(error, DatabaseError):
                raise
            logger.exception("Check %s has no flags for page %s", check.pk, row.search_rank)
    if not found:
        return
    with lease.writing():
        for row, flags, _known in found:
            _store(check, row, flags)
        record_many([_event(check, *each) for each in found])


def earlier_pieces(row: StoredPage, article: Article) -> list[str]:
    """What a journalist gave as the same author's work, less the article itself."""
    texts = (piece.text for piece in load_articles(row.earlier_pieces.all()).values())
    return [text for text in dict.fromkeys(texts) if text != article.text]


def _read_earlier_pieces(lease: Lease) -> None:
    rows = list(lease.check.pages.filter(status=PENDING).exclude(earlier_than=None))
    if not rows:
        return
    with ThreadPoolExecutor(MOST_KNOWN) as pool:
        pages = pool.map(shared_reader().read_url, [row.url for row in rows])
    fill_rows(list(zip(rows, pages, strict=True)))
    with lease.writing():
        for row in rows:
            row.save()
        facts, urls = {"snapshots": snapshots_of(rows)}, {"urls": [row.url for row in rows]}
        record("pieces.read", actor=None, check_id=lease.check.pk, facts=facts, payload=urls)


def language_of(row: StoredPage, article: Article) -> str:
    language = row.in_check.language
    return detect_language(article.text) if row.claim_id else language


def _due(check: Check, claims: Sequence[CheckedClaim]) -> list[StoredPage]:
    quoted = {
        (claim.pk, origin.quote_page)
        for claim in claims
        if (verdict := claim.answer.verdict) and verdict.label in _RESTING
        for origin in verdict.origins
    }
    rows = check.pages.current().filter(flagged=False).exclude(added=StoredPage.Added.NOTE)
    shown = set(check.flags.values_list("page", flat=True))
    return [
        row
        for row in rows
        if not row.claim_id or row.pk in shown or (row.claim_id, row.search_rank) in quoted
    ]


def _assess(row: StoredPage, article: Article, tools: Tools) -> tuple[Sequence[Flag], int]:
    """The flags, and how many known texts authorship was judged against."""
    check, language = row.in_check, language_of(row, article)
    pieces = earlier_pieces(row, article)
    samples = [] if check.is_example else known_writing(article.author, language, article.text)
    known = [*pieces, *samples][:MOST_KNOWN]
    return flag_article(article, language, tools, known, check.thresholds), len(known)


def _store(check: Check, row: StoredPage, flags: Sequence[Flag]) -> None:
    row.flagged = True
    row.save(update_fields=["flagged"])
    for flag in flags:
        # An editor's decision hangs on the row, and must not outlive the state that it was about.
        row.flags.filter(kind=flag.kind).exclude(state=flag.state).delete()
    StoredFlag.objects.bulk_create(
        [
            StoredFlag(
                in_check=check, page=row, kind=f.kind, state=f.state, packed_flag=pack(Flag, f)
            )
            for f in flags
        ],
        update_conflicts=True,
        unique_fields=["page", "kind"],
        update_fields=["packed_flag"],
    )
    if row.claim_id is None:
        note_article_flags(check)


def _event(check: Check, row: StoredPage, flags: Sequence[Flag], known: int) -> Event:
    facts = {
        "claim": row.claim_id,
        "page": row.search_rank,
        "snapshots": [row.text_snapshot],
        "known_texts": known,
        "flags": [
            {
                "kind": flag.kind,
                "state": flag.state,
                "score": flag.score,
                "cut": flag.cut,
                "reason": flag.reason,
                "model": check.model_versions.get(flag.kind),
            }
            for flag in flags
        ],
    }
    return Event("page.flagged", None, check.pk, facts, {"url": row.url}, row.confidential)
