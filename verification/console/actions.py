from django.utils.translation import gettext_lazy as _

LABELS = {
    "retention.changed": _("Changed how long raw copies are kept"),
    "job.started": _("Model job started"),
    "job.cancelled": _("Model job cancelled"),
    "job.failed": _("Model job failed"),
}
