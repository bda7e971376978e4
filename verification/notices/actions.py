"""How the trail names this app's actions."""

from django.utils.translation import gettext_lazy as _

DEADLINE_SET, DEADLINE_PASSED = "deadline.set", "deadline.passed"
LABELS = {
    DEADLINE_SET: _("Deadline for the reply changed"),
    DEADLINE_PASSED: _("Deadline for the reply passed"),
}
