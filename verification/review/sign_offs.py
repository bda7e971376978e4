"""Signing a check off, and correcting one that is signed."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import override

from verification.accounts.models import Desk, User
from verification.audit.trail import Event, record, record_many
from verification.checks.access import RefusedError, editing, lock
from verification.checks.edit.release import retitle
from verification.checks.edit.versions import copy_row, new_version
from verification.checks.models import Check, StoredFlag
from verification.library.earlier import Rated, remember
from verification.review.citations import CitedText, copy_citations
from verification.review.models import Comment, DraftDecision, FlagDecision, Review, Scale
from verification.review.omissions import naming, omissions, uncited
from verification.review.queue import undecided_flags
from verification.review.rules import (
    require_comments_read,
    require_finished,
    require_reviewer,
    require_revision,
)
from verification.review.scale import Rating
from verification.review.steps import leave_comment
from verification.review.write_up import FIELDS, fingerprint


class OmissionsError(RefusedError):
    """The editor may sign off all the same, by sending `mark` back as `warned`."""

    def __init__(self, found: list[str], mark: str) -> None:
        super().__init__(" ".join(found))
        self.found, self.mark = found, mark


def sign_off(
    editor: User,
    check: Check,
    labels: Mapping[UUID, str],
    reason: str,
    revision: int,
    last_comment: int | None = None,
    warned: str | None = None,
) -> None:
    """Rate claims, by their lineages, and freeze the check if it is still as the editor read it.

    `last_comment` is the id of the last comment that they were shown, or 0 if there was none.
    Unless `warned` is None, each omission in the write-up stops the sign-off once.
    """
    with editing(editor, check.pk) as check:
        require_reviewer(editor, check)
        require_finished(check)
        require_revision(check, revision)
        require_comments_read(editor, check, revision, last_comment)
        review, scale = Review.of(check), Scale.current().ratings
        rated = [each for each in review.claims if labels.get(each.lineage)]
        if not rated or any(labels[each.lineage] not in scale for each in rated):
            raise RefusedError(_("Choose a rating from the newsroom's scale."))
        ratings = {each.lineage: scale[labels[each.lineage]] for each in rated}
        _require_grounds(review, ratings, reason)
        text = CitedText.of(review)
        bare = [each.claim_id for each in uncited(text, rated)]
        found = omissions(review, text, rated)
        marks = {*map(fingerprint, [*found, *bare])}
        if warned is not None and not marks <= {*warned.split()}:
            raise OmissionsError(found, " ".join(sorted(marks)))

        main = next((each for each in rated if each is review.main), rated[0])
        for each in rated:
            each.sign(ratings[each.lineage])
        review.lost_proposals.delete()
        review.claim, review.signed_by, review.signed_at = main.claim, editor, timezone.now()
        review.save()
        check.state = Check.State.SIGNED_OFF
        check.save(update_fields=["state"])
        DraftDecision.objects.filter(in_check=check).delete()
        retitle(check)
        _add_to_library(review, text)
        if reason:
            leave_comment(editor, check, reason, Comment.Kind.REASON)
        _record(editor, review, bare)


def _require_grounds(review: Review, ratings: Mapping[UUID, Rating], reason: str) -> None:
    if not review.summary:
        raise RefusedError(_("Write a summary first."))
    if undecided_flags().filter(in_check=review.pk).exists():
        raise RefusedError(_("Confirm or dismiss each flag on the article first."))
    if reason:
        return
    # A correction starts with the signed ratings as proposals, and its note says why they change.
    earlier = review.in_check.corrects
    carried = {*earlier.ratings.values_list("lineage", "label")} if earlier else set()
    overruled, changed = [], []
    for each in review.claims:
        rating = ratings.get(each.lineage)
        if rating and rating.contradicts(each.verdict):
            overruled.append(each)
        is_agreed = rating and (
            rating.label == each.proposed or (each.lineage, each.proposed) in carried
        )
        if each.proposed and not is_agreed:
            changed.append(each)
    if overruled:
        message = _("This rating overrules the verdict. Give a reason.")
        raise RefusedError(naming(review, overruled, message))
    if changed:
        message = _("This is not the rating that was proposed. Give a reason.")
        raise RefusedError(naming(review, changed, message))


def _add_to_library(review: Review, text: CitedText) -> None:
    """Of a summary about several claims, each entry gets the paragraphs that cite its evidence."""
    check, entries = review.in_check, []
    for each in review.rated:
        summary = text.words(text.for_claim(each) if len(review.rated) > 1 else None)
        with override(language := each.statement.language):
            entries.append(Rated(each.statement.text, language, str(each.rating), summary))
    remember(
        check_id=check.first_version().pk,
        claims=entries,
        publisher=Desk.current().name,
        url=check.get_absolute_url(),
        signed_off=timezone.localdate(),
    )


def _record(editor: User, review: Review, bare: list[int | None]) -> None:
    check, main, events = review.in_check, review.main, []
    for each in review.rated:
        facts = {"claim": each.claim_id, "rating": each.label, "verdict": each.verdict}
        facts["uncited"] = each.claim_id in bare
        events.append(Event("review.rated", editor, check.pk, facts))
    summing_up = {
        "rating": main.label,
        "verdict": main.verdict,
        "version": check.version,
        "own_check": check.author_id == editor.pk,
        "several": len(review.rated) > 1,
    }
    written = {name: getattr(review, name) for name in (*FIELDS, "summary_format")}
    record_many([*events, Event("review.signed_off", editor, check.pk, summing_up, written)])


@transaction.atomic
def start_correction(user: User, check: Check, note: str) -> Check:
    """A new draft that starts from everything that was signed off, with its dated note."""
    check = lock(user, check.pk)
    if not note:
        raise RefusedError(_("Say what is being corrected. Readers will see this note."))
    draft = new_version(check, user, note)
    signed = Review.of(check)
    claim = signed.claim and draft.claims.filter(lineage=signed.claim.lineage).first()
    written = {name: getattr(signed, name) for name in (*FIELDS, "summary_format")}
    review = Review.objects.create(in_check=draft, claim=claim, speakers=signed.speakers, **written)
    for before, each in zip(signed.claims, review.claims, strict=True):
        if before.label:
            each.proposed = before.label
            each.save()
    copy_citations(check, draft)
    for appearance in check.appearances.all():
        copy_row(appearance, in_check_id=draft.pk)
    twins = {_place(flag): flag for flag in draft.flags.select_related("page__claim")}
    for decision in FlagDecision.objects.filter(flag__page__in=check.pages.current()):
        copy_row(decision, flag_id=twins[_place(decision.flag)].pk)
    return draft


def amend_note(user: User, check: Check, note: str, seen: str) -> None:
    """Change a correction's public note. `seen` is the note that the person started from."""
    with editing(user, check.pk) as check:
        if not check.corrects_id:
            raise RefusedError(_("This check is not a correction."))
        if check.correction_note == note:
            return
        if check.correction_note != seen:
            raise RefusedError(
                _("Someone has changed the note to “%(note)s”. Save again to replace that.")
                % {"note": check.correction_note}
            )
        check.correction_note = note
        check.save(update_fields=["correction_note"])
        record("review.note_amended", actor=user, check_id=check.pk, payload={"note": note})


def _place(flag: StoredFlag) -> tuple[int | None, int, str]:
    """What a flag has in common with its copy in the next version."""
    page = flag.page
    return page.claim.position if page.claim else None, page.search_rank, flag.kind
