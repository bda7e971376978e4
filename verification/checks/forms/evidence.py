"""What a person brings to a check: evidence, a query, or an author's earlier pieces."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from verification.checks.forms.fields import DayField, LineField, clean_address
from verification.checks.intake.inputs import MAX_CLAIM, MAX_INPUT
from verification.engine.flags.authorship.prose import MOST_KNOWN
from verification.text_field import TextField

MAX_FILE_MEGABYTES = 50
_TOO_LARGE = _("The file is larger than 50 MB. Upload the part that matters.")


class QueryForm(forms.Form):
    query = LineField(
        label=_("Query"),
        help_text=_("It goes to the same providers as the claim."),
        max_length=MAX_CLAIM,
    )


class UrlForm(forms.Form):
    url = LineField(label=_("URL"))

    def clean_url(self) -> str:
        return clean_address(self.cleaned_data["url"])


class UploadField(forms.FileField):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"data-limit": MAX_FILE_MEGABYTES * 2**20, "data-too-large": _TOO_LARGE}

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and value.size > MAX_FILE_MEGABYTES * 2**20:
            raise ValidationError(_TOO_LARGE)


class FileForm(forms.Form):
    file = UploadField(
        label=_("Image, PDF, Word, spreadsheet, subtitle, HTML or text file"),
        help_text=_("It stays confidential until you mark it otherwise."),
    )


class ImageTextForm(forms.Form):
    text = TextField(label=_("Text"), max_length=MAX_INPUT, rows=11)
    seen = forms.CharField(required=False)


class NoteForm(forms.Form):
    title = LineField(label=_("Who you spoke to"), max_length=200)
    text = TextField(
        label=_("What they said"),
        help_text=_("It stays confidential until you mark it otherwise."),
        max_length=MAX_INPUT,
        rows=5,
    )
    said_on = DayField(
        label=_("When they said it"),
        help_text=_("Without a date, the note never counts as later evidence."),
        required=False,
    )


class PiecesForm(forms.Form):
    urls = TextField(
        label=_("URLs of this author’s earlier pieces"),
        help_text=_("One on each line."),
        rows=4,
    )

    def clean_urls(self) -> list[str]:
        urls = list(dict.fromkeys(map(clean_address, self.cleaned_data["urls"].split())))
        if len(urls) > MOST_KNOWN:
            raise ValidationError(_("Give at most %(limit)s URLs.") % {"limit": MOST_KNOWN})
        return urls
