from datetime import date, datetime, time
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from verification.accounts.models import User
from verification.audit.models import TrailEntry
from verification.screens.trail.access import ACTION_LABELS


def _actions() -> list[tuple[str, str]]:
    labelled = [(action, str(label)) for action, label in ACTION_LABELS.items()]
    return [("", str(_("All"))), *sorted(labelled, key=lambda choice: choice[1])]


class TrailFilter(forms.Form):
    action = forms.ChoiceField(label=_("What"), choices=_actions, required=False)
    actor = forms.ModelChoiceField(
        User.objects.all(), label=_("Who"), empty_label=_("All"), required=False
    )
    since = forms.DateField(
        label=_("From"), required=False, widget=forms.DateInput({"type": "date"})
    )
    until = forms.DateField(
        label=_("Until"), required=False, widget=forms.DateInput({"type": "date"})
    )

    def narrow(self, entries: QuerySet[TrailEntry]) -> QuerySet[TrailEntry]:
        if not self.is_valid():
            return entries.none()
        chosen = self.cleaned_data
        lookups: dict[str, Any] = {
            "action": chosen["action"],
            "actor": chosen["actor"],
            "at__gte": _moment(chosen["since"], time.min),
            "at__lte": _moment(chosen["until"], time.max),
        }
        return entries.filter(**{name: value for name, value in lookups.items() if value})


def _moment(day: date | None, at: time) -> datetime | None:
    # Years 1 and 9999 overflow when they are turned into UTC.
    if day is None:
        return None
    day = min(max(day, date(2000, 1, 1)), date(9000, 1, 1))
    return timezone.make_aware(datetime.combine(day, at))
