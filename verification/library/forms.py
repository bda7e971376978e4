from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from verification.engine.files.streams import MAX_MEGABYTES
from verification.engine.retrieval.sections import sections_of
from verification.library.bylines import byline_key
from verification.library.entries import MAX_TEXT
from verification.library.importing.rows import web_address
from verification.library.models import Author, Byline, Entry
from verification.text_field import TextField

AUTO = {"dir": "auto"}
LTR = {"dir": "ltr"}


class SearchForm(forms.Form):
    q = forms.CharField(
        label=_("Words"), required=False, max_length=500, widget=forms.SearchInput(AUTO)
    )
    kind = forms.ChoiceField(
        label=_("Kind"), required=False, choices=[("", _("All")), *Entry.Kind.choices]
    )


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        files = [super(FilesField, self).clean(file, initial) for file in data or [None]]
        if sum(file.size for file in files) > MAX_MEGABYTES * 1_000_000:
            raise ValidationError(gettext("That is more than 2 GB. Import it in parts."))
        return files


class UploadForm(forms.Form):
    uploads = FilesField(
        label=_("Files"),
        widget=SeveralFiles(
            {
                "data-most": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
                "data-too-many": _("The limit is 100 files at a time. Put them in a zip archive."),
            }
        ),
        allow_empty_file=True,  # the report names it, and the others go ahead
        help_text=_(
            "HTML, PDF, Word, text, subtitles, images, CSV, XLSX, ODS, JSON Lines or ClaimReview "
            "JSON-LD. A table of figures becomes one document. For a folder, or more than 100 "
            "files, upload a zip archive."
        ),
    )


class KindForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What are the rows of a table that could be either?"),
        required=False,
        choices=[
            (Entry.Kind.FACT_CHECK, _("Fact-checks, which are never used as evidence")),
            (Entry.Kind.DOCUMENT, _("Documents, which checks may cite as evidence")),
        ],
        widget=forms.RadioSelect,
    )


class ListForm(forms.Form):
    file = forms.FileField(label=_("File"), required=False)
    url = forms.CharField(
        label=_("Or download it from"), required=False, widget=forms.TextInput(LTR)
    )

    def clean(self) -> dict[str, Any]:
        self.cleaned_data["url"] = web_address(self.cleaned_data.get("url", ""))
        if not (self.errors or self.cleaned_data["file"] or self.cleaned_data["url"]):
            raise ValidationError(gettext("Choose a file, or give a web address."))
        return self.cleaned_data


class AuthorForm(forms.ModelForm[Author]):
    other_bylines = TextField(
        label=_("Other bylines"),
        required=False,
        max_length=2000,
        help_text=_("One a line, such as the name in another script."),
        rows=2,
    )

    class Meta:
        model = Author
        fields = ["name"]
        widgets = {"name": forms.TextInput(AUTO)}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if (author := self.instance).pk:
            others = author.bylines.exclude(written=author.name).values_list("written", flat=True)
            self.initial["other_bylines"] = "\n".join(others)

    def clean_name(self) -> str:
        return self._free(self.cleaned_data["name"])

    def clean_other_bylines(self) -> list[str]:
        lines = map(str.strip, self.cleaned_data["other_bylines"].splitlines())
        return [self._free(line[:200]) for line in lines if line]

    def _free(self, byline: str) -> str:
        if not (key := byline_key(byline)):
            raise ValidationError(gettext("“%(byline)s” is not a name.") % {"byline": byline})
        if taken := Byline.objects.filter(key=key).exclude(author=self.instance.pk).first():
            message = gettext("The byline “%(byline)s” already belongs to %(author)s.")
            raise ValidationError(message % {"byline": byline, "author": taken.author})
        return byline


class SampleForm(forms.Form):
    text = TextField(
        label=_("Paste a piece that you know this author wrote"),
        min_length=200,
        max_length=MAX_TEXT,
        rows=5,
    )


class SiteForm(forms.Form):
    site = forms.CharField(label=_("Site"), max_length=2000, widget=forms.TextInput(LTR))

    def clean_site(self) -> str:
        """The narrowest of what can be rated at this address."""
        url = web_address(self.cleaned_data["site"])
        site = next(iter(sections_of(url) if url else []), "")
        if not 0 < len(site) <= 253:
            raise ValidationError(gettext("Give a site such as example.org, or a link to it."))
        return site


class SiteRatingForm(SiteForm):
    site = forms.CharField(
        label=_("What to rate"),
        help_text=_("A rating covers every page below its address. The narrowest rating counts."),
        widget=forms.RadioSelect,
    )
    quality = forms.FloatField(
        label=_("Quality"),
        required=False,
        min_value=0,
        max_value=1,
        help_text=_("From 0 (worst) to 1. Leave it empty to follow the list."),
    )
    popularity = forms.IntegerField(
        label=_("Popularity"),
        required=False,
        min_value=1,
        max_value=1_000_000_000,
        help_text=_("Its place among the most visited sites. The shipped models do not use it."),
    )
    reason = forms.CharField(label=_("Reason"), max_length=300, widget=forms.TextInput(AUTO))

    def __init__(self, site: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["site"].widget.choices = [(part, part) for part in sections_of(site)]

    def clean(self) -> dict[str, Any]:
        given = [self.cleaned_data.get(name) for name in ("quality", "popularity")]
        if not self.errors and given == [None, None]:
            raise ValidationError(gettext("Give a quality, a popularity or both."))
        return self.cleaned_data
