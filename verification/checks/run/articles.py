"""Read the submitted URL or text, find its statements, and tick the likeliest."""

from dataclasses import replace

from verification.accounts.models import Desk
from verification.audit.trail import Event, record_many
from verification.checks.intake.inputs import MAX_CLAIM
from verification.checks.intake.submissions import describe
from verification.checks.models import Check, CheckedClaim, StoredPage
from verification.checks.run.chosen_providers import permitted_names
from verification.checks.run.failures import CheckFailedError, Failure
from verification.checks.run.leases import Lease
from verification.checks.run.page_reader import shared_reader
from verification.checks.run.uploads import offer_corrected, read_upload, take_image
from verification.checks.store.drafts import as_draft
from verification.checks.store.packed_json import pack
from verification.checks.store.page_rows import fill_rows, snapshots_of
from verification.engine.drafts.outline import Outline
from verification.engine.drafts.pasted import pasted_article
from verification.engine.drafts.reading import read_text
from verification.engine.retrieval.results import Article, Page, PageStatus
from verification.engine.retrieval.urls import needs_login
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools


def take_article(lease: Lease, tools: Tools) -> None:
    check = lease.check
    if check.pages.articles().exists():
        offer_corrected(lease, tools)
        return
    page = _submitted(check)
    if page.picture:
        take_image(lease, page, tools)
        return
    if not (article := page.article):
        if needs_login(page.url or ""):
            raise CheckFailedError(Failure.SOCIAL)
        if page.status == PageStatus.PRIVATE_ADDRESS:
            raise CheckFailedError(Failure.PRIVATE, "FACTCHECK_ALLOW_NETWORKS")
        raise CheckFailedError(Failure.UNREAD, page.status.value)
    row = StoredPage(in_check=check)
    fill_rows([(row, page)])
    if row.erased:
        raise CheckFailedError(Failure.ERASED)
    check.language = check.language or detect_language(article.text, Desk.current().languages)
    claims = _ticked(check, row, article, tools)
    texts = [claim.text for claim in claims]
    describe(check, as_draft(check, row, article).title, texts)
    with lease.writing():
        row.save()
        check.save(update_fields=["language", "title", "search_text"])
        for position, claim in enumerate(claims):
            claim.in_check, claim.position = check, position
            claim.language, claim.providers = check.language, permitted_names(check)
        CheckedClaim.objects.bulk_create(claims)
        read = {"snapshots": snapshots_of([row]), "language": check.language}
        picked = {"claims": len(texts), "model": check.model_versions.get("checkworthy")}
        record_many(
            [
                Event("article.read", None, check.pk, read, {"url": row.url}),
                Event("claims.picked", None, check.pk, picked, {"claims": texts}),
            ]
        )


def _ticked(check: Check, row: StoredPage, article: Article, tools: Tools) -> list[CheckedClaim]:
    """It gives the row its outline too."""
    outline, ticked = read_text(article, check.language, tools)
    row.packed_outline = pack(Outline, outline)
    draft = as_draft(check, row, article)
    worded = {draft.wording(statement)[:MAX_CLAIM]: statement for statement in ticked}
    return [
        CheckedClaim(text=text, start=one.start, end=one.end, speaker=draft.name_at(one.start))
        for text, one in worded.items()
    ]


def _submitted(check: Check) -> Page:
    if check.upload:
        return read_upload(check)
    if check.kind == Check.Kind.URL:
        return shared_reader().read_url(check.input)
    return Page(0, None, article=replace(pasted_article(check.input), author=check.claimant))
