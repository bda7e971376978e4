"""How the trail names this app's actions."""

from django.utils.translation import gettext_lazy as _

LABELS = {
    "review.written": _("Write-up changed"),
    "review.proposed": _("Proposed rating"),
    "speakers.named": _("Who said it"),
    "review.cited": _("Cited"),
    "review.appearance": _("Where the claim appeared"),
    "review.sent": _("Sent to review"),
    "review.assigned": _("Assigned"),
    "review.comment": _("Comment"),
    "review.sent_back": _("Sent back"),
    "review.reason": _("Reason for the rating"),
    "review.rated": _("Rating"),
    "review.signed_off": _("Signed off"),
    "review.note_amended": _("Correction note amended"),
    "flag.confirmed": _("Flag confirmed"),
    "flag.dismissed": _("Flag dismissed"),
    "check.exported": _("Exported"),
    "scale.changed": _("Rating scale changed"),
}
