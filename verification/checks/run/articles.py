"""Read the submitted URL or text, and pick the claims to check."""

from verification.accounts.models import Desk
from verification.audit.trail import Event, record_many
from verification.checks.intake.inputs import MAX_CLAIM, one_line
from verification.checks.intake.submissions import describe
from verification.checks.models import Check, CheckedClaim, StoredPage
from verification.checks.run.chosen_providers import permitted_names
from verification.checks.run.failures import CheckFailedError, Failure
from verification.checks.run.leases import Lease
from verification.checks.run.page_reader import shared_reader
from verification.checks.store.page_rows import fill_rows, snapshots_of
from verification.engine.claims.picking import pick_claims
from verification.engine.retrieval.results import Article, Page, PageStatus
from verification.engine.retrieval.urls import needs_login
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools

_LONGEST_HEADLINE = 200


def take_article(lease: Lease, tools: Tools) -> None:
    check = lease.check
    if check.pages.articles().exists():
        return
    page = shared_reader().read_url(check.input) if check.kind == Check.Kind.URL else _pasted(check)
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
    best = pick_claims(article.title, article.text, check.language, tools)
    texts = [one_line(text)[:MAX_CLAIM] for text in best]
    describe(check, article.title or article.text, texts)
    with lease.writing():
        row.save()
        check.save(update_fields=["language", "title", "search_text"])
        CheckedClaim.objects.bulk_create(
            CheckedClaim(
                in_check=check,
                position=position,
                text=text,
                language=check.language,
                providers=permitted_names(check),
            )
            for position, text in enumerate(texts)
        )
        read = {"snapshots": snapshots_of([row]), "language": check.language}
        picked = {"claims": len(texts), "model": check.model_versions.get("checkworthy")}
        record_many(
            [
                Event("article.read", None, check.pk, read, {"url": row.url}),
                Event("claims.picked", None, check.pk, picked, {"claims": texts}),
            ]
        )


def _pasted(check: Check) -> Page:
    lines = [one_line(line) for line in check.input.splitlines() if line.strip()]
    has_headline = len(lines) > 1 and len(lines[0]) < _LONGEST_HEADLINE
    title = lines[0] if has_headline else ""
    return Page(0, None, article=Article("\n".join(lines), title, author=check.claimant))
