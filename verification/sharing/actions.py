"""How the trail names this app's actions."""

from django.utils.translation import gettext_lazy as _

SHARED, UNSHARED = "check.shared", "check.unshared"
LABELS = {SHARED: _("Shared"), UNSHARED: _("No longer shared")}
