"""Evidence that a person brings: a URL, a file or a note. Files and notes start confidential."""

from datetime import date
from uuid import UUID

from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit import snapshots
from verification.audit.trail import record
from verification.checks.access import RefusedError, editing
from verification.checks.edit.carrying import next_rank
from verification.checks.edit.corrections import claim_with_room
from verification.checks.intake.inputs import one_line
from verification.checks.models import Correction, StoredPage
from verification.checks.models.page import PENDING
from verification.checks.run import queue
from verification.checks.store.page_rows import fill_rows, snapshots_of
from verification.engine.retrieval.results import JOURNALIST, Article, Page
from verification.engine.retrieval.urls import page_key

Added = StoredPage.Added


def add_url(user: User, check_id: UUID, claim_id: int, url: str) -> None:
    _add(user, check_id, claim_id, StoredPage(added=Added.URL, url=url, status=PENDING))


def add_file(
    user: User, check_id: UUID, claim_id: int, name: str, content_type: str, body: bytes
) -> None:
    _before_keeping(user, check_id, claim_id)
    row = StoredPage(
        added=Added.FILE,
        title=one_line(name),
        status=PENDING,
        content_type=content_type[:200],
        raw_snapshot=snapshots.keep(body),
        confidential=True,
    )
    _add(user, check_id, claim_id, row)


def add_note(
    user: User, check_id: UUID, claim_id: int, title: str, text: str, said_on: date | None = None
) -> None:
    _before_keeping(user, check_id, claim_id)
    row = StoredPage(added=Added.NOTE, confidential=True)
    paragraphs = "\n".join(filter(None, map(one_line, text.splitlines())))
    note = Article(paragraphs, one_line(title), user.username, said_on)
    fill_rows([(row, Page(0, None, article=note))])
    _add(user, check_id, claim_id, row)


def _before_keeping(user: User, check_id: UUID, claim_id: int) -> None:
    """Refuse before the snapshot is written, or it would stay where nobody can erase it."""
    with editing(user, check_id) as check:
        claim_with_room(check, claim_id)


def _add(user: User, check_id: UUID, claim_id: int, row: StoredPage) -> None:
    with editing(user, check_id) as check:
        claim = claim_with_room(check, claim_id)
        if any(_same(row, held) for held in claim.pages.filter(status__in=["read", PENDING])):
            raise RefusedError(_("That is already among this claim’s pages."))
        row.in_check, row.claim, row.search_rank = check, claim, next_rank(claim)
        row.provider = JOURNALIST
        row.save()
        claim.corrections.create(
            by=user, kind=Correction.Kind.ADDED, search_rank=row.search_rank, value=row.added
        )
        queue.requeue(check)
        facts = {"claim": claim.pk, "page": row.search_rank, "kind": row.added}
        record(
            "evidence.added",
            actor=user,
            check_id=check.pk,
            facts={**facts, "snapshots": snapshots_of([row])},
            payload={"url": row.url} if row.url else None,
            confidential=row.confidential,
        )


def _same(row: StoredPage, held: StoredPage) -> bool:
    if row.url:
        return page_key(row.url) == page_key(held.url)
    return bool({*snapshots_of([row])} & {*snapshots_of([held])})
