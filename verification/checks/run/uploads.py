"""Read a submitted file. An image is kept as an exhibit, and its post or caption is the claim."""

import mimetypes

from verification.accounts.models import Desk
from verification.audit import snapshots
from verification.audit.erased_marks import are_barred
from verification.audit.trail import Event, record_many
from verification.checks.intake.inputs import MAX_CLAIM, one_line
from verification.checks.intake.submissions import describe
from verification.checks.models import Check, CheckedClaim, StoredPage
from verification.checks.models.page import PENDING
from verification.checks.run.chosen_providers import goes_outside, permitted_names
from verification.checks.run.failures import CheckFailedError, Failure
from verification.checks.run.leases import Lease
from verification.checks.run.page_reader import shared_reader
from verification.checks.store.page_rows import fill_rows, load_articles, snapshots_of
from verification.engine.claims.screenshots import claims_of
from verification.engine.retrieval.messages import link_in
from verification.engine.retrieval.results import Page, PageStatus
from verification.engine.text.language import detect_language
from verification.engine.tools import Tools


def read_upload(check: Check) -> Page:
    """A document's `input` is its file's name, which tells a CSV file from other text."""
    if are_barred([{check.upload}])[0]:
        raise CheckFailedError(Failure.ERASED)
    kind = mimetypes.guess_type(check.input)[0] if check.kind == Check.Kind.FILE else ""
    page = shared_reader().read_document(snapshots.load(check.upload) or b"", kind or "")
    if not (page.article or page.picture):
        raise CheckFailedError(Failure.FILE, page.status.value)
    return page


def take_image(lease: Lease, page: Page, tools: Tools) -> None:
    """One that was linked waits for confirmation too, since its text may have been misread."""
    check, row = lease.check, StoredPage(in_check=lease.check)
    fill_rows([(row, page)])
    if row.erased:
        raise CheckFailedError(Failure.ERASED)
    check.kind, check.needs_confirmation = Check.Kind.IMAGE, any(map(goes_outside, check.providers))
    facts = {"snapshots": snapshots_of([row]), "image": row.image_snapshot, "status": row.status}
    _offer(lease, row, tools, [Event("image.read", None, check.pk, facts, {"url": row.url})])


def offer_corrected(lease: Lease, tools: Tools) -> None:
    """A person has corrected the image's text, and the claims are to be taken from it again."""
    if row := lease.check.pages.articles().filter(status=PENDING, erased=False).first():
        row.status = PageStatus.READ.value
        _offer(lease, row, tools, [])


def _offer(lease: Lease, row: StoredPage, tools: Tools, events: list[Event]) -> None:
    check, article = lease.check, load_articles([row]).get(row.pk)
    caption, text = "" if link_in(check.input) else check.input, article.text if article else ""
    if caption or text:
        favoured = Desk.current().languages
        check.language = check.language or detect_language(f"{caption}\n{text}", favoured)
    found = claims_of(caption, text, check.language, tools)
    texts = list(dict.fromkeys(one_line(claim)[:MAX_CLAIM] for claim in found))
    describe(check, texts[0] if texts else check.title, texts)
    with lease.writing():
        row.save()
        check.save(update_fields=["kind", "needs_confirmation", "language", "title", "search_text"])
        for position, claim in enumerate(texts):
            CheckedClaim.objects.create(
                in_check=check,
                position=position,
                text=claim,
                language=check.language,
                providers=permitted_names(check),
            )
        picked = {"kind": "image", "claims": len(texts)}
        record_many([*events, Event("claims.picked", None, check.pk, picked, {"claims": texts})])
