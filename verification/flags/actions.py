"""How the trail words the entries that pasted texts make."""

from django.utils.translation import gettext_lazy as _

LABELS = {
    "text.submitted": _("Pasted a text for its flags"),
    "text.flagged": _("Assessed the flags"),
    "text.failed": _("Failed"),
    "text.deleted": _("Deleted a pasted text"),
}
