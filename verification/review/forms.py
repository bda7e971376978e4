"""The forms of review. What a step needs in order to be taken is checked by the step."""

from functools import partial
from typing import Any, cast

from django import forms
from django.conf import settings
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from verification.accounts.models import User
from verification.checks.models.check import CheckQuerySet
from verification.review.models import FlagDecision, Review, Scale
from verification.review.scale import LABEL_LENGTH, Rating
from verification.review.write_up import FIELDS, stored_values
from verification.text_field import TextField

NOTE_LENGTH = 5_000
TEXT_LENGTH = 20_000
MOST_RATINGS = 30


_paragraphs = partial(TextField, required=False, max_length=NOTE_LENGTH)


def _set_choices(field: forms.Field, choices: list[tuple[Any, Any]]) -> None:
    cast(forms.ChoiceField, field).choices = choices


class WriteUpForm(forms.Form):
    summary = _paragraphs(label=_("Summary"), rows=5, key="s", max_length=TEXT_LENGTH)
    claim_id = forms.TypedChoiceField(
        label=_("Claim to be rated"), coerce=int, empty_value=None, required=False
    )
    proposed = forms.ChoiceField(label=_("Proposed rating"), required=False)
    reply_status = forms.ChoiceField(label=_("Request for comment"), choices=Review.Reply.choices)
    reply = _paragraphs(label=_("The claimant's reply"), rows=2, max_length=TEXT_LENGTH)
    seen = forms.JSONField(required=False)

    def __init__(self, review: Review, data: Any = None, *, proposing: bool = True) -> None:
        super().__init__(data, initial=stored_values(review))
        claims, rated = list(review.in_check.claims.all()), review.rated_claim()
        # The rated claim goes by the stored value, so that leaving it alone is no edit.
        choices = [
            (
                self.initial["claim_id"] if claim == rated else claim.pk,
                Truncator(claim.text).chars(110),
            )
            for claim in claims
        ]
        _set_choices(self.fields["claim_id"], choices)
        # A proposal outlives its removal from the scale, until somebody changes it.
        labels = dict.fromkeys([*Scale.current().ratings, *filter(None, [review.proposed])])
        _set_choices(
            self.fields["proposed"], [("", "—"), *((label, str(Rating(label))) for label in labels)]
        )
        if len(claims) < 2:
            del self.fields["claim_id"]
        if not proposing:
            del self.fields["proposed"]

    def clean_seen(self) -> dict[str, str]:
        seen = self.cleaned_data["seen"]
        return seen if isinstance(seen, dict) else {}

    @property
    def values(self) -> dict[str, Any]:
        values = {name: self.cleaned_data[name] for name in FIELDS if name in self.fields}
        if values["reply"] and values["reply_status"] == Review.Reply.NOT_ASKED:
            values["reply_status"] = Review.Reply.REPLIED.value
        return values


class DecisionForm(forms.Form):
    rating = forms.CharField(
        label=_("Rating"),
        required=False,
        max_length=LABEL_LENGTH,
        widget=forms.RadioSelect({"data-key": "r"}),
    )
    reason = _paragraphs(
        label=_("Reason"), rows=2, key="n", help_text=_("Needed to overrule or to send back.")
    )
    revision = forms.IntegerField()
    last_comment = forms.IntegerField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        ratings = Scale.current().ratings
        self.fields["rating"].widget.choices = [(key, str(r)) for key, r in ratings.items()]


class FlagForm(forms.Form):
    outcome = forms.ChoiceField(choices=FlagDecision.Outcome.choices)
    reason = _paragraphs(label=_("Reason"), rows=1, help_text=_("Needed to dismiss the flag."))
    replacing = forms.CharField(required=False)


class CommentForm(forms.Form):
    text = _paragraphs(label=_("Comment"), rows=2, key="c")


class CorrectionForm(forms.Form):
    note = _paragraphs(label=_("What is being corrected, and why?"), rows=3, required=True)


class AmendmentForm(CorrectionForm):
    seen = TextField(required=False, widget=forms.HiddenInput)


class AssigneeForm(forms.Form):
    assignee = forms.ModelChoiceField(User.objects.editors(), required=False)


class PublicationForm(forms.Form):
    url = forms.URLField(
        label=_("Address of the published fact-check"), required=False, assume_scheme="https"
    )
    organisation = forms.BooleanField(label=_("The claimant is an organisation"), required=False)


class QueueFilter(forms.Form):
    reason = forms.CharField(required=False, widget=forms.HiddenInput)  # the tab
    q = forms.CharField(
        label=_("Search"), required=False, widget=forms.SearchInput({"data-key": "/"})
    )
    assignee = forms.ChoiceField(label=_("Assigned to"), required=False)
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=[("", _("Any")), *settings.LANGUAGES]
    )

    def __init__(self, data: Any, editors: list[User]) -> None:
        super().__init__(data)
        names = [(editor.username, editor.username) for editor in editors]
        _set_choices(
            self.fields["assignee"], [("", _("Any")), ("(nobody)", _("Unassigned")), *names]
        )

    def narrow(self, checks: CheckQuerySet) -> CheckQuerySet:
        if not self.is_valid():
            return checks.none()
        checks = checks.with_words(self.cleaned_data["q"])
        if language := self.cleaned_data["language"]:
            checks = checks.filter(language=language)
        if (assignee := self.cleaned_data["assignee"]) == "(nobody)":
            return checks.exclude(review__assignee__in=User.objects.editors())
        return checks.filter(review__assignee__username=assignee) if assignee else checks


class ScaleForm(forms.Form):
    ranked = _paragraphs(
        label=_("From most to least accurate"),
        rows=7,
        required=True,
        help_text=_("One rating a line."),
    )
    unranked = _paragraphs(
        label=_("Outside that order"), rows=4, help_text=_("These are exported without a number.")
    )

    def clean(self) -> dict[str, Any]:
        ranked, unranked = (
            [line.strip() for line in self.cleaned_data.get(name, "").splitlines() if line.strip()]
            for name in ("ranked", "unranked")
        )
        labels = [label.casefold() for label in ranked + unranked]
        if len(ranked) == 1:
            raise forms.ValidationError(gettext("A scale needs at least two ratings in order."))
        if len(set(labels)) < len(labels):
            raise forms.ValidationError(gettext("A rating is listed twice."))
        if len(labels) > MOST_RATINGS or any(len(r) > LABEL_LENGTH for r in ranked + unranked):
            raise forms.ValidationError(
                gettext("A scale holds up to %(ratings)d ratings of up to %(length)d characters.")
                % {"ratings": MOST_RATINGS, "length": LABEL_LENGTH}
            )
        return {"ranked": ranked, "unranked": unranked}
