"""Search and filter past checks."""

from datetime import date, datetime, time, timedelta
from typing import Any, cast

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from verification.accounts.models import User
from verification.checks.access import shown_title
from verification.checks.display.labels import OUTCOMES
from verification.checks.forms.fields import DayField, LanguageField, LineField
from verification.checks.models import Check, CheckedClaim
from verification.checks.models.check import CheckQuerySet, shared_with, written_by
from verification.checks.models.claim import having_outcome

ANY = ("", _("Any"))


class FilterForm(forms.Form):
    q = LineField(label=_("Search"), required=False, widget=forms.SearchInput)
    verdict = forms.ChoiceField(
        label=_("Verdict"), required=False, choices=[ANY, *OUTCOMES.items()]
    )
    state = forms.ChoiceField(
        label=_("State"),
        required=False,
        choices=[ANY, *Check.State.choices, ("failed", Check.Status.FAILED.label)],
    )
    language = LanguageField(label=_("Language"), required=False)
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("Until"), required=False)
    mine = forms.BooleanField(label=_("Only mine"), required=False)
    shared = forms.BooleanField(label=_("Shared with me"), required=False)
    batch = forms.IntegerField(
        required=False, max_value=2**31, min_value=1, widget=forms.HiddenInput
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        cast(LanguageField, self.fields["language"]).offer(ANY)

    def checks(self, user: User) -> CheckQuerySet:
        """What this person may see, narrowed by every filter that is valid."""
        self.is_valid()
        given = {name: value for name, value in self.cleaned_data.items() if value}
        checks = Check.objects.readable_by(user).with_words(given.get("q", ""), user)
        if "verdict" in given:
            claims = CheckedClaim.objects.filter(having_outcome(given["verdict"]))
            checks = checks.filter(pk__in=claims.values("in_check"), needs_confirmation=False)
        exact: dict[str, Any] = {n: given[n] for n in ("language", "batch") if n in given}
        if state := given.get("state"):
            exact["status" if state == "failed" else "state"] = state
        if "since" in given:
            exact["created_at__gte"] = _midnight(given["since"])
        if "until" in given:
            exact["created_at__lt"] = _midnight(given["until"] + timedelta(days=1))
        if "mine" in given:
            checks = checks.filter(written_by(user))
        if "shared" in given:
            checks = checks.filter(shared_with(user)).exclude(written_by(user))
        return checks.filter(**exact).annotate(shown_title=shown_title(user))


def _midnight(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(max(day, date(2000, 1, 1)), time()))
