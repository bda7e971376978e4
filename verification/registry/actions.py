from django.utils.translation import gettext_lazy as _

LABELS = {
    "model.shipped": _("Model installed with the release"),
    "model.trained": _("Model trained"),
    "model.imported": _("Model imported"),
    "model.exported": _("Model exported"),
    "model.compared": _("Models compared"),
    "model.promoted": _("Model promoted"),
    "model.rolled_back": _("Model rolled back"),
    "data_set.uploaded": _("Data set uploaded"),
    "data_set.deleted": _("Data set deleted"),
    "threshold.set": _("Flag threshold set"),
    "providers.changed": _("Providers changed"),
}
