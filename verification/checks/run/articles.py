"""Read what was submitted, keep it, and offer its claims. A corrected text is offered again."""

from dataclasses import replace

from verification.accounts.models import Desk
from verification.audit.trail import Event, record_many
from verification.checks.intake.inputs import MAX_CLAIM, one_line
from verification.checks.intake.submissions import describe
from verification.checks.models import Check, CheckedClaim, StoredPage
from verification.checks.models.page import PENDING
from verification.checks.run.chosen_providers import goes_outside, permitted_names
from verification.checks.run.failures import CheckFailedError, Failure
from verification.checks.run.leases import Lease
from verification.checks.run.page_reader import shared_reader
from verification.checks.run.uploads import drop_upload, read_upload
from verification.checks.store.drafts import as_draft
from verification.checks.store.packed_json import pack
from verification.checks.store.page_rows import fill_rows, load_articles, snapshots_of
from verification.engine.claims.screenshots import claims_of
from verification.engine.drafts.outline import Outline
from verification.engine.drafts.pasted import pasted_article
from verification.engine.drafts.reading import read_text
from verification.engine.retrieval.messages import link_in
from verification.engine.retrieval.results import Article, Page, PageStatus
from verification.engine.retrieval.urls import needs_login
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools


def take_article(lease: Lease, tools: Tools) -> None:
    check = lease.check
    if not (row := check.pages.articles().first()):
        row = _new_row(lease)
    elif row.status == PENDING and not row.erased:  # a person has corrected its text
        row.status = PageStatus.READ.value
    else:
        return
    article = load_articles([row]).get(row.pk, Article(""))
    caption = check.input if row.image_hash and not link_in(check.input) else ""
    if words := f"{caption}\n{article.text}".strip():
        check.language = check.language or detect_language(words, Desk.current().languages)
    events = [] if row.pk else [_reading(check, row)]
    if row.image_hash:
        title, claims = _of_image(check, caption, article, tools)
    else:
        title, claims = _of_text(check, row, article, tools)
    with lease.writing():
        row.save()
        if not check.claims.exists():  # those that a person has chosen outlast a correction
            events.append(_offer(check, title, claims))
        record_many(events)


def _new_row(lease: Lease) -> StoredPage:
    check = lease.check
    row, page = StoredPage(in_check=check), _submitted(check)
    if not (page.article or page.picture or page.page_images):
        raise _failure(check, page)
    fill_rows([(row, page)])
    if row.erased:
        drop_upload(lease)
        raise CheckFailedError(Failure.ERASED)
    if row.is_exhibit:  # even one that was linked waits, since its text may have been misread
        check.needs_confirmation = any(map(goes_outside, check.providers))
    if page.picture:
        check.kind = Check.Kind.IMAGE
    return row


def _submitted(check: Check) -> Page:
    if check.kind == Check.Kind.URL:
        return shared_reader().read_url(check.input)
    if check.kind == Check.Kind.ARTICLE:
        return Page(0, None, article=replace(pasted_article(check.input), author=check.claimant))
    return read_upload(check)


def _failure(check: Check, page: Page) -> CheckFailedError:
    if check.upload:
        return CheckFailedError(Failure.FILE, page.status.value)
    if needs_login(page.url or ""):
        return CheckFailedError(Failure.SOCIAL)
    if page.status == PageStatus.PRIVATE_ADDRESS:
        return CheckFailedError(Failure.PRIVATE, "FACTCHECK_ALLOW_NETWORKS")
    return CheckFailedError(Failure.UNREAD, page.status.value)


def _reading(check: Check, row: StoredPage) -> Event:
    kept, source = {"snapshots": snapshots_of([row])}, {"url": row.url}
    if row.image_hash:
        image = {"image": row.image_snapshot, "status": row.status}
        return Event("image.read", None, check.pk, {**kept, **image}, source)
    return Event("article.read", None, check.pk, {**kept, "language": check.language}, source)


def _of_image(
    check: Check, caption: str, article: Article, tools: Tools
) -> tuple[str, list[CheckedClaim]]:
    found = claims_of(caption, article.text, check.language, tools)
    texts = list(dict.fromkeys(one_line(claim)[:MAX_CLAIM] for claim in found))
    return texts[0] if texts else check.title, [CheckedClaim(text=text) for text in texts]


def _of_text(
    check: Check, row: StoredPage, article: Article, tools: Tools
) -> tuple[str, list[CheckedClaim]]:
    """Its title and its likeliest statements. It gives the row its outline too."""
    if not article.text:
        return check.title, []
    outline, ticked = read_text(article, check.language, tools)
    row.packed_outline = pack(Outline, outline)
    draft = as_draft(check, row, article)
    worded = {draft.wording(statement)[:MAX_CLAIM]: statement for statement in ticked}
    return draft.title, [
        CheckedClaim(text=text, start=one.start, end=one.end, speaker=draft.name_at(one.start))
        for text, one in worded.items()
    ]


def _offer(check: Check, title: str, claims: list[CheckedClaim]) -> Event:
    texts = [claim.text for claim in claims]
    describe(check, title, texts)
    check.save(update_fields=["kind", "needs_confirmation", "language", "title", "search_text"])
    for position, claim in enumerate(claims):
        claim.in_check, claim.position = check, position
        claim.language, claim.providers = check.language, permitted_names(check)
    CheckedClaim.objects.bulk_create(claims)
    how = {"model": check.model_versions.get("checkworthy")}
    picked = {"claims": len(texts), **(how if check.has_statements else {"kind": "image"})}
    return Event("claims.picked", None, check.pk, picked, {"claims": texts})
