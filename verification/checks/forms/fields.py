"""Fields that several of the forms share."""

import re
from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from verification.accounts.languages import language_choices, language_code
from verification.accounts.models import Desk
from verification.checks.display.labels import PROVIDERS
from verification.checks.intake.inputs import MAX_URL, one_line
from verification.engine.files import FileError
from verification.engine.files.dates import parse_date
from verification.engine.retrieval.urls import as_url
from verification.text_field import TextField


class LineField(TextField):
    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value))


class DayField(forms.Field):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")

    def to_python(self, value: Any) -> date | None:
        try:
            day = parse_date(str(value or ""))
        except FileError as error:
            raise ValidationError(error.words(gettext)) from error
        if day and day > date.today() + timedelta(days=1):  # it may be tomorrow where they are
            raise ValidationError(_("That date is in the future."))
        return day


class LanguageField(forms.ChoiceField):
    """Offers the five validated languages, and takes any other by its code."""

    default_error_messages = {
        "invalid_choice": _("“%(value)s” is not a language. Use a code such as en, ar or ur.")
    }

    def offer(self, *first: tuple[str, Any]) -> None:
        self.choices = list(dict([*first, *language_choices()]).items())

    def to_python(self, value: Any) -> str:
        return language_code(str(value or ""))

    def valid_value(self, value: Any) -> bool:
        return bool(re.fullmatch("[a-z]{2,3}", value))


class ProvidersField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self) -> None:
        super().__init__(
            label=_("Providers that may see it"),
            help_text=_("Every provider but the library sends the claim’s words outside."),
            error_messages={"required": _("Choose at least one provider.")},
        )

    def offer(self, desk: Desk) -> None:
        self.initial = desk.provider_names
        self.choices = [(name, PROVIDERS.get(name, name)) for name in desk.provider_names]


def clean_address(typed: str) -> str:
    if len(typed) > MAX_URL or not (url := as_url(typed)):
        raise ValidationError(_("“%(text)s” is not a URL.") % {"text": typed[:80]})
    return url


def first_error(form: forms.Form) -> str:
    """One line for those who see no form: the API, the command line and a batch's rows."""
    name, errors = next(iter(form.errors.items()))
    return str(errors[0]) if name in ("input", "__all__") else f"{name}: {errors[0]}"
