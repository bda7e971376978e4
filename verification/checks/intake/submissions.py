"""Accept a check. The browser, the API, batches and the command line all come through here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from django.db import transaction

from verification.accounts.models import Desk, User
from verification.audit import snapshots
from verification.audit.trail import Event, record_many
from verification.checks.intake import limits
from verification.checks.intake.inputs import kind_of, one_line
from verification.checks.models import Batch, Check, CheckedClaim
from verification.checks.run import queue
from verification.checks.run.chosen_providers import goes_outside
from verification.engine.retrieval.formats import is_image
from verification.engine.text.language import detect_language
from verification.engine.text.normalise import normalise
from verification.jobs.models import DEADLINE


@dataclass(frozen=True)
class Upload:
    name: str
    body: bytes = field(repr=False)


@dataclass(frozen=True)
class Submission:
    input: str  # as `inputs.clean_input` gives it; with an image, its caption or nothing
    language: str = ""  # detected when empty
    claimant: str = ""
    made_on: date | None = None
    second_wording: str = ""
    providers: Sequence[str] | None = None  # the desk's own unless given
    is_example: bool = False
    upload: Upload | None = None


def submit(submission: Submission, author: User | None, *, here: bool = False) -> Check:
    """Store a check and queue it, or with `here` leave it for the caller to run."""
    check, claims = _prepare(submission, author, Desk.current())
    if here:
        check.due_at = DEADLINE
    with transaction.atomic():
        if author and not here:
            limits.admit_check(author)
        if submission.upload:  # only now, or a refusal would leave a file that nothing names
            check.upload = snapshots.keep(submission.upload.body)
        _store([check], claims)
        if not here:
            queue.dispatch(check.author_id)
    return check


def submit_batch(name: str, submissions: Sequence[Submission], author: User) -> Batch:
    desk = Desk.current()
    prepared = [_prepare(submission, author, desk) for submission in submissions]
    with transaction.atomic():
        limits.admit_batch(author, len(prepared))
        batch = Batch.objects.create(name=one_line(name)[:200])
        for check, _claims in prepared:
            check.batch = batch
        _store([check for check, _ in prepared], [c for _, claims in prepared for c in claims])
        queue.dispatch(author.pk)
    return batch


def describe(check: Check, title: str, claims: Sequence[str]) -> None:
    """Set what lists show and search."""
    check.title = one_line(title)[:300]
    url = check.input if check.kind == Check.Kind.URL else ""
    # The title has a line of its own, so that a search can leave out one that is confidential.
    headline = "" if check.title in claims else normalise(check.title)
    rest = normalise(" ".join([*claims, check.public_claimant, url]))
    check.search_text = f"{headline}\n{rest}"


def _prepare(
    submission: Submission, author: User | None, desk: Desk
) -> tuple[Check, list[CheckedClaim]]:
    text, upload = submission.input, submission.upload
    kind = kind_of(text)
    if upload:
        kind = Check.Kind.IMAGE if is_image(upload.body) else Check.Kind.FILE
        text = text if kind == Check.Kind.IMAGE else one_line(upload.name)
    check = Check(
        author=author,
        input=text,
        kind=kind,
        language=submission.language,
        claimant=one_line(submission.claimant),
        made_on=submission.made_on,
        providers=desk.provider_names if submission.providers is None else [*submission.providers],
        is_example=submission.is_example,
    )
    if check.kind != Check.Kind.URL and not (check.language or upload):
        check.language = detect_language(text, desk.languages)
    if check.kind != Check.Kind.CLAIM:
        check.needs_confirmation = check.kind != Check.Kind.URL and any(
            map(goes_outside, check.providers)
        )
        describe(check, text.partition("\n")[0] or (upload.name if upload else ""), [])
        return check, []
    claim = CheckedClaim(
        in_check=check,
        position=0,
        text=one_line(text),
        language=check.language,
        second_wording=one_line(submission.second_wording),
        providers=check.providers,
    )
    describe(check, text, [claim.text])
    return check, [claim]


def _store(checks: Sequence[Check], claims: Sequence[CheckedClaim]) -> None:
    Check.objects.bulk_create(checks)
    CheckedClaim.objects.bulk_create(claims)
    wordings = {claim.in_check_id: claim.second_wording for claim in claims}
    record_many(
        Event(
            "check.submitted",
            check.author,
            check.pk,
            {"kind": check.kind, "language": check.language, "providers": check.providers}
            | ({"snapshots": [check.upload]} if check.upload else {}),
            {
                "input": check.input,
                "claimant": check.claimant,
                "made_on": check.made_on,
                "second_wording": wordings.get(check.pk, ""),
            },
        )
        for check in checks
    )
