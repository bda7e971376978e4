from django.utils.translation import gettext_lazy as _

LABELS = {"text.erased": _("Text erased")}
