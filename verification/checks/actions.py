"""How the trail words the entries that checks make."""

from django.utils.translation import gettext_lazy as _

LABELS = {
    "check.submitted": _("Submitted"),
    "check.started": _("Started"),
    "check.resumed": _("Resumed after an interruption"),
    "check.finished": _("Finished"),
    "check.failed": _("Failed"),
    "check.cancelled": _("Cancelled"),
    "check.retried": _("Tried again"),
    "check.new_version": _("Started a correction"),
    "article.read": _("Read the article"),
    "article.corrected": _("Corrected the date or byline"),
    "claims.picked": _("Picked the claims"),
    "claims.confirmed": _("Confirmed the claims and providers"),
    "claims.edited": _("Edited the claims"),
    "speaker.edited": _("Edited the speaker or date"),
    "decisions.carried": _("Carried corrections over"),
    "claim.switched": _("Switched between the quote and its content"),
    "claim.restarted": _("Asked for a new search"),
    "claim.searched": _("Searched"),
    "claim.read": _("Read the pages"),
    "claim.ranked": _("Ranked the pages"),
    "claim.decided": _("Suggested a verdict"),
    "claim.recomputed": _("Recomputed the verdict"),
    "claim.matched": _("Looked for earlier fact-checks"),
    "evidence.corrected": _("Corrected the evidence"),
    "evidence.added": _("Added evidence"),
    "pieces.read": _("Read the author’s earlier pieces"),
    "page.flagged": _("Assessed the flags"),
    "pieces.given": _("Gave the author’s earlier pieces"),
}
