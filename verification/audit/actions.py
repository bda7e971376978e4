from django.utils.translation import gettext_lazy as _

LABELS = {
    "text.erased": _("Text erased"),
    "check.deleted": _("Deleted the check"),
    "evidence.deleted": _("Deleted added evidence"),
    "snapshots.removed": _("Removed snapshots that no check needs"),
}
