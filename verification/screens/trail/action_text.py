"""Each action as a sentence. `particulars.py` fills the gaps.

A key may name a variant after a colon: the entry's `kind`, or a fact that is set.
"""

from django.utils.translation import gettext_lazy as _

# What follows the sentence about edited claims, for each of these facts that lists any.
CHANGED_CLAIMS = {
    "added": _("Added: %(added)s."),
    "reworded": _("Reworded to: %(reworded)s."),
    "removed": _("Removed: %(removed)s."),
}
PLAIN = _("%(who)s: %(label)s.")  # for an action that has no sentence, as from a later release

SENTENCES = {
    # Running a check
    "check.submitted": _("%(who)s submitted the check."),
    "check.submitted:image": _("%(who)s submitted an image."),
    "check.submitted:file": _("%(who)s submitted a document."),
    "check.started": _("The software started the check."),
    "check.resumed": _("The software resumed the check after an interruption."),
    "check.finished": _("The software finished the check."),
    "check.failed": _("The check failed. %(failure)s"),
    "check.cancelled": _("%(who)s cancelled the check."),
    "check.cancelled:recomputing": _("%(who)s cancelled a recomputation."),
    "check.retried": _("%(who)s ran the check again."),
    "article.read": _("The software read the article."),
    "claims.picked": _("The software picked the article’s claims."),
    "image.read": _("The software kept the image as an exhibit, and looked for its text."),
    "claims.picked:image": _("The software took the claims from the image’s text and caption."),
    "claim.found": _("The software took %(claim)s from the text."),
    "claim.searched": _("The software searched for %(claim)s. Asked: %(asked)s."),
    "claim.searched:incomplete": _(
        "The software searched for %(claim)s, and searches failed. Asked: %(asked)s."
    ),
    "claim.previewed": _(
        "While pages were still arriving, the software showed “%(verdict)s” for %(claim)s."
    ),
    "claim.read": _(
        "The software fetched pages for %(claim)s. Read: %(read)s. Not read: %(unread)s."
    ),
    "claim.ranked": _("The software ranked the pages for %(claim)s."),
    "claim.decided": _("The software suggested “%(verdict)s” for %(claim)s."),
    "claim.recomputed": _(
        "With the corrections, the software suggested “%(verdict)s” for %(claim)s."
    ),
    "claim.matched": _(
        "The software looked for earlier fact-checks of %(claim)s. Found: %(matches)s."
    ),
    "decisions.carried": _(
        "The software carried corrections over to %(claim)s. Kept: %(carried)s. Lapsed: %(lapsed)s."
    ),
    "page.flagged": _("The software assessed the flags on %(page)s."),
    "pieces.read": _("The software read the author’s earlier pieces."),
    # Changing a check
    "claims.confirmed": _("%(who)s confirmed the claims, for %(providers)s."),
    "claims.confirmed:links": _(
        "%(who)s confirmed the claims, for %(providers)s, and let their links be fetched."
    ),
    "claims.edited:links": _(
        "%(who)s chose the claims, for %(providers)s, and let their links be fetched."
    ),
    "claims.edited": _("%(who)s edited the claims, their language or their providers."),
    "speaker.edited": _("%(who)s changed %(fields)s."),
    "claim.switched": _(
        "%(who)s switched between checking that %(claim)s was said and that it is true."
    ),
    "claim.restarted": _("%(who)s asked for a new search for %(claim)s."),
    "evidence.added": _("%(who)s added %(page)s."),
    "evidence.added:note": _("%(who)s added an interview note: %(page)s."),
    "evidence.added:file": _("%(who)s uploaded %(page)s."),
    "evidence.corrected": _("%(who)s corrected %(page)s."),
    "evidence.corrected:page_label": _("%(who)s labelled %(page)s “%(value)s”."),
    "evidence.corrected:passage_label": _("%(who)s labelled a passage of %(page)s “%(value)s”."),
    "evidence.corrected:stance": _(
        "%(who)s set the stance of a passage of %(page)s to “%(value)s”."
    ),
    "evidence.corrected:date": _("%(who)s set the date of %(page)s to “%(value)s”."),
    "evidence.corrected:byline": _("%(who)s set the byline of %(page)s to “%(value)s”."),
    "evidence.corrected:excluded:on": _("%(who)s excluded %(page)s."),
    "evidence.corrected:excluded:off": _("%(who)s let %(page)s count again."),
    "evidence.corrected:confidential:on": _("%(who)s marked %(page)s as confidential."),
    "evidence.corrected:confidential:off": _("%(who)s marked %(page)s as no longer confidential."),
    "evidence.corrected:exclude_later": _("%(who)s changed whether later evidence counts."),
    "evidence.corrected:exclude_later:on": _("%(who)s excluded later evidence for %(claim)s."),
    "evidence.corrected:exclude_later:off": _("%(who)s let later evidence count for %(claim)s."),
    "evidence.corrected:query": _("%(who)s asked for the query “%(value)s”."),
    "article.corrected:date": _("%(who)s set the article’s date to “%(value)s”."),
    "article.corrected:byline": _("%(who)s set the article’s byline to “%(value)s”."),
    "image.corrected": _("%(who)s corrected the text that was read from the image."),
    "image.corrected:claim": _("%(who)s corrected the text that was read from %(page)s."),
    "image.withheld": _("%(who)s made the image an exhibit again."),
    "image.withheld:kept": _("%(who)s marked the image as confidential."),
    "pieces.given": _("%(who)s gave earlier pieces by the author of %(page)s."),
    # Review
    "speakers.named": _("%(who)s changed the name that readers get for a speaker."),
    "review.written": _("%(who)s changed %(fields)s."),
    "review.proposed": _("%(who)s withdrew the rating that was proposed for %(claim)s."),
    "review.proposed:proposed": _("%(who)s proposed the rating “%(rating)s” for %(claim)s."),
    "review.cited": _("%(who)s cited %(page)s."),
    "review.appearance": _("%(who)s added a place where a claim appeared."),
    "review.appearance:changed": _("%(who)s changed a place where a claim appeared."),
    "review.appearance:removed": _("%(who)s removed a place where a claim appeared."),
    "review.sent": _("%(who)s sent the check to review."),
    "review.sent:proposed": _("%(who)s sent the check to review, proposing “%(rating)s”."),
    "review.assigned": _("%(who)s left the check unassigned."),
    "review.assigned:assignee": _("%(who)s assigned the check to %(assignee)s."),
    "review.comment": _("%(who)s left a comment."),
    "review.sent_back": _("%(who)s sent the check back to its author."),
    "review.reason": _("%(who)s gave a reason for the rating."),
    "review.rated": _("%(who)s gave %(claim)s the rating “%(rating)s”."),
    "review.rated:uncited": _("%(who)s gave %(claim)s the rating “%(rating)s”, citing nothing."),
    "review.signed_off:several": _("%(who)s signed off version %(version)s, with several ratings."),
    "review.signed_off": _("%(who)s signed off version %(version)s as “%(rating)s”."),
    "review.note_amended": _("%(who)s amended the correction’s public note."),
    "flag.confirmed": _("%(who)s confirmed the flag “%(flag)s” on %(page)s."),
    "flag.dismissed": _("%(who)s dismissed the flag “%(flag)s” on %(page)s."),
    "check.new_version": _("%(who)s started a correction, which is version %(version)s."),
    "check.version_discarded": _("%(who)s discarded a correction of this version."),
    "check.exported": _("%(who)s exported the check as %(format)s."),
    "scale.changed": _("%(who)s changed the rating scale."),
    # Working together
    "check.shared": _("%(who)s shared the check with %(username)s, to read."),
    "check.shared:newsroom": _("%(who)s shared the check with the whole newsroom, to read."),
    "check.shared:coworker": _(
        "%(who)s made %(username)s a co-worker, who sees all that is confidential."
    ),
    "check.unshared": _("%(who)s stopped sharing the check with %(username)s."),
    "check.unshared:newsroom": _("%(who)s stopped sharing the check with the whole newsroom."),
    "deadline.set": _("%(who)s removed the deadline for the claimant’s reply."),
    "deadline.set:due": _("%(who)s gave the claimant until %(due)s to reply."),
    "deadline.passed": _("The deadline of %(due)s passed without a reply from the claimant."),
    # Releasing, deleting and erasing
    "check.released": _("%(who)s made the pasted text and withdrawn wordings confidential."),
    "check.released:released": _("%(who)s released the pasted text and withdrawn wordings."),
    "check.deleted": _("%(who)s deleted version %(version)s of the check."),
    "evidence.deleted": _("%(who)s deleted a URL that had been added."),
    "evidence.deleted:note": _("%(who)s deleted an interview note."),
    "evidence.deleted:file": _("%(who)s deleted an uploaded file."),
    "text.erased": _("%(who)s erased text."),
    "pages.thinned": _("The software let go of raw copies that the verdict does not rest on."),
    "snapshots.removed": _("The software removed snapshots that no check needs."),
    "retention.changed": _("%(who)s changed how long raw copies are kept."),
    # Pasted texts
    "text.submitted": _("%(who)s pasted a text for its flags."),
    "text.flagged": _("The software assessed the flags on a pasted text."),
    "text.failed": _("The software failed to assess a pasted text."),
    "text.deleted": _("%(who)s deleted a pasted text."),
    # The library
    "library.import_started": _("%(who)s started import %(import)s, of “%(name)s”."),
    "library.import_ended": _("Import %(import)s ended as “%(status)s”."),
    "library.import_undone": _("%(who)s undid import %(import)s."),
    "library.removed": _("%(who)s removed “%(name)s” from the library."),
    "author.saved": _("%(who)s saved the author %(name)s."),
    "author.removed": _("%(who)s removed the author %(name)s."),
    "author.samples_confirmed": _("%(who)s confirmed samples by %(name)s."),
    "author.sample_withdrawn": _("%(who)s withdrew a sample by %(name)s."),
    "site.rated": _("%(who)s rated the site %(site)s."),
    "site.rating_withdrawn": _("%(who)s withdrew the rating of %(site)s."),
    "site.list_removed": _("%(who)s removed a source list."),
    # Models
    "model.shipped": _("The model %(model)s was installed for “%(task)s” with the release."),
    "model.trained": _("%(who)s trained the model %(model)s for “%(task)s”."),
    "model.imported": _("%(who)s imported the model %(model)s for “%(task)s”."),
    "model.exported": _("%(who)s exported the model %(model)s."),
    "model.compared": _("%(who)s compared the model %(model)s with %(against)s."),
    "model.promoted": _("%(who)s promoted the model %(model)s for “%(task)s”."),
    "model.rolled_back": _("%(who)s rolled “%(task)s” back to the model %(model)s."),
    "data_set.uploaded": _("%(who)s uploaded the data set “%(name)s”."),
    "data_set.deleted": _("%(who)s deleted the data set “%(name)s”."),
    "threshold.set": _("%(who)s set the threshold of the flag “%(flag)s”."),
    "job.started": _("%(who)s started model job %(job)s."),
    "job.cancelled": _("%(who)s cancelled model job %(job)s."),
    "job.failed": _("Model job %(job)s failed."),
    # The desk and its people
    "providers.changed": _("%(who)s changed the providers’ settings."),
    "desk.changed": _("%(who)s changed the desk’s settings."),
    "user.added": _("%(who)s added %(username)s, with the role “%(role)s”."),
    "user.changed": _("%(who)s changed the account of %(username)s, which is deactivated."),
    "user.changed:active": _(
        "%(who)s changed the account of %(username)s, whose role is “%(role)s”."
    ),
    "user.signed_in": _("%(who)s signed in."),
    "password.changed": _("%(who)s changed the password of %(username)s."),
    "password.link_made": _("%(who)s made a password link for %(username)s."),
    "token.issued": _("%(who)s issued the API token “%(name)s” to %(username)s."),
    "token.revoked": _("%(who)s revoked the API token “%(name)s” of %(username)s."),
}
