"""Who made a claim, and when."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from verification.checks.forms.fields import DayField, LineField


class SpeakerForm(forms.Form):
    claimant = LineField(
        label=_("Who said it"),
        help_text=_("The claims are searched again, and the name may go to their providers."),
        required=False,
        max_length=200,
        show_hidden_initial=True,
    )
    made_on = DayField(label=_("When it was said"), required=False, show_hidden_initial=True)

    def seen(self) -> dict[str, Any]:
        """The values that the form showed."""
        return {
            name: field.to_python(self.data.get(f"initial-{name}"))
            for name, field in self.fields.items()
        }
