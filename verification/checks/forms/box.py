"""The one box, and the list of claims."""

import mimetypes
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.core.files import File
from django.utils.translation import gettext_lazy as _

from verification.accounts.languages import language_name
from verification.accounts.models import Desk
from verification.checks.forms.evidence import UploadField
from verification.checks.forms.fields import (
    DayField,
    LanguageField,
    LineField,
    ProvidersField,
    first_error,
)
from verification.checks.intake.inputs import MAX_CLAIM, MAX_CLAIMS, clean_input, one_line
from verification.checks.intake.submissions import Submission, Upload
from verification.checks.models import Check
from verification.engine.retrieval.formats import format_of, is_image
from verification.engine.retrieval.results import Unreadable
from verification.page_statuses import PAGE_STATUSES
from verification.text_field import TextField


class CheckForm(forms.Form):
    input = TextField(label=_("Claim, URL or article"), required=False, rows=5)
    file = UploadField(
        label=_("Or an image or a document"),
        help_text=_("You can paste or drop it here too. With an image, type its caption above."),
        required=False,
    )
    language = LanguageField(label=_("Language"), required=False)
    claimant = LineField(label=_("Who said it"), required=False, max_length=200)
    made_on = DayField(label=_("When it was said"), required=False)
    second_wording = LineField(
        label=_("The claim in a second language"),
        help_text=_("Both wordings are searched."),
        required=False,
        max_length=MAX_CLAIM,
    )
    providers = ProvidersField()

    def __init__(self, desk: Desk, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        cast(LanguageField, self.fields["language"]).offer(("", _("Detect it")))
        cast(ProvidersField, self.fields["providers"]).offer(desk)

    def clean_input(self) -> str:
        text = self.cleaned_data["input"]
        if self.files.get("file") and len(text) > MAX_CLAIM:
            raise ValidationError(
                _("A caption may have %(limit)s characters. Shorten it.") % {"limit": MAX_CLAIM}
            )
        return "" if self.files.get("file") and not text.strip() else clean_input(text)

    def clean_file(self) -> Upload | None:
        if not (file := self.cleaned_data["file"]):
            return None
        upload = Upload(file.name, file.read())
        try:
            format_of(upload.body, mimetypes.guess_type(upload.name)[0] or "")
        except Unreadable as error:
            raise ValidationError(PAGE_STATUSES[error.status]) from None
        if self.cleaned_data.get("input") and not is_image(upload.body):
            raise ValidationError(_("Give a text or a document, not both."))
        return upload

    def submission(self) -> Submission:
        given = {**self.cleaned_data}
        return Submission(upload=given.pop("file"), **given)


def read_submission(desk: Desk, file: "File[bytes] | None" = None, /, **fields: Any) -> Submission:
    """For those who have no form: the same rules. Raises ValidationError with one message."""
    given = {name: value for name, value in fields.items() if value is not None}
    form = CheckForm(desk, {"providers": desk.provider_names, **given}, {"file": file})
    if not form.is_valid():
        raise ValidationError(first_error(form))
    return form.submission()


class ClaimsForm(forms.Form):
    claims = TextField(
        label=_("Claims to check"),
        help_text=_("One on each line. Each should make sense without the article."),
        rows=8,
    )
    language = LanguageField(label=_("Language"))
    providers = ProvidersField()
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, check: Check, data: Any = None) -> None:
        self.current = "\n".join(check.claims.values_list("text", flat=True))
        spaced = self.current.replace("\n", "\n\n")
        initial = {"claims": spaced, "seen": self.current, "language": check.language}
        super().__init__(
            data, initial={**initial, "providers": check.providers}, auto_id="claims-%s"
        )
        language = (check.language, language_name(check.language))
        cast(LanguageField, self.fields["language"]).offer(language)
        cast(ProvidersField, self.fields["providers"]).offer(Desk.current())
        if check.is_example:
            del self.fields["providers"]

    def clean_claims(self) -> list[str]:
        lines = map(one_line, self.cleaned_data["claims"].splitlines())
        claims = list(dict.fromkeys(line for line in lines if any(map(str.isalnum, line))))
        if not 0 < len(claims) <= MAX_CLAIMS or max(map(len, claims)) > MAX_CLAIM:
            raise ValidationError(
                _("Give 1 to %(claims)s claims, each of at most %(length)s characters.")
                % {"claims": MAX_CLAIMS, "length": MAX_CLAIM}
            )
        return claims
