from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from verification.checks.models import Check
from verification.notices.deadlines import awaits_reply, deadline_of


class DeadlineForm(forms.Form):
    due = forms.DateTimeField(
        label=_("Reply due"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )


def deadline_card(check: Check, refused: DeadlineForm | None = None) -> dict[str, Any]:
    due = deadline_of(check)
    return {
        "check": check,
        "due": due,
        "has_passed": due and due <= timezone.now(),
        "is_awaited": due and awaits_reply(check),
        "form": refused or DeadlineForm(initial={"due": due}),
        "zone": timezone.get_current_timezone_name(),
    }
