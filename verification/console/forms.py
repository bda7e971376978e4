"""The forms of the models' screens."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from verification.console.training_data import CORRECTIONS, collects_corrections
from verification.engine.learning.adaptation import ADAPT
from verification.engine.learning.files import MAX_FILE_BYTES
from verification.engine.learning.training import AnyTask
from verification.registry.models import DataSet

ANY_DIRECTION = {"dir": "auto"}


class CompareForm(forms.Form):
    sources = forms.MultipleChoiceField(
        label=_("Data"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one data set.")},
    )

    def __init__(self, task: AnyTask, data: Any = None) -> None:
        uploads = DataSet.objects.filter(task=task.name).values_list("pk", "name", "records")
        choices = [(str(pk), f"{name} ({size})") for pk, name, size in uploads]
        if collects_corrections(task.name):
            choices.append((CORRECTIONS, str(_("The desk’s corrections"))))
        super().__init__(data, initial={"sources": [value for value, _name in choices[:1]]})
        self.fields["sources"].choices = choices  # type: ignore[attr-defined]
        self.has_sources = bool(choices)


class TrainForm(CompareForm):
    recipe = forms.ChoiceField(
        label=_("Recipe"),
        help_text=_(
            "Building on the active model keeps what it knows. The other recipes start from "
            "nothing, and need thousands of records."
        ),
    )
    ablate = forms.BooleanField(
        label=_("Measure what each feature group adds (slower; other recipes only)"), required=False
    )

    def __init__(self, task: AnyTask, adaptable: bool, data: Any = None) -> None:
        super().__init__(task, data)
        first = [(ADAPT, _("Build on the active model"))] if adaptable else []
        others = [(name, f"{name}: {recipe.summary}") for name, recipe in task.recipes.items()]
        self.fields["recipe"].choices = first + others  # type: ignore[attr-defined]


class DataSetForm(forms.Form):
    file = forms.FileField(label=_("Labelled file"), help_text=_("JSON Lines or CSV."))
    terms = forms.CharField(
        label=_("Source and terms"),
        help_text=_("Who labelled it, and how it may be used. Model cards repeat this."),
        required=False,
        max_length=500,
        widget=forms.TextInput(ANY_DIRECTION),
    )


class ImportForm(forms.Form):
    file = forms.FileField(label=_("Model file"))

    def clean_file(self) -> bytes:
        # One byte past the limit is enough for the reader to refuse it.
        return bytes(self.cleaned_data["file"].read(MAX_FILE_BYTES + 1))


class PromoteForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        required=False,
        max_length=1000,
        widget=forms.TextInput(ANY_DIRECTION),
    )


class ThresholdForm(forms.Form):
    percent = forms.FloatField(
        label=_("False alarms allowed, in percent of ordinary texts"),
        help_text=_("A higher figure catches more, and raises more false alarms."),
        min_value=0,
        max_value=25,
        widget=forms.NumberInput({"step": "any"}),
    )

    @property
    def share(self) -> float:
        return round(float(self.cleaned_data["percent"]) / 100, 5)
