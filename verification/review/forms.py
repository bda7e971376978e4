"""The forms of review. What a step needs in order to be taken is checked by the step."""

from functools import partial
from typing import Any, cast
from uuid import UUID

from django import forms
from django.conf import settings
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from verification.accounts.models import User
from verification.checks.forms.fields import DayField, LineField, clean_address
from verification.checks.models.check import CheckQuerySet
from verification.review.models import ClaimRating, DraftDecision, FlagDecision, Review, Scale
from verification.review.scale import LABEL_LENGTH, Rating
from verification.review.write_up import FIELDS, proposal_name, speaker_field, stored_values
from verification.text_field import TextField

NOTE_LENGTH = 5_000
REPLY_LENGTH = 20_000
SUMMARY_LENGTH = 50_000
HEADLINE_LENGTH = 300
MOST_RATINGS = 30


_paragraphs = partial(TextField, required=False, max_length=NOTE_LENGTH)


def _set_choices(field: forms.Field, choices: list[tuple[Any, Any]]) -> None:
    cast(forms.ChoiceField, field).choices = choices


def _rating_field(
    rated: ClaimRating, is_alone: bool, name: StrOrPromise, scale: Scale
) -> forms.ChoiceField:
    # A proposal outlives its removal from the scale, until somebody changes it.
    labels = dict.fromkeys([*scale.ratings, *filter(None, [rated.proposed])])
    return forms.ChoiceField(
        label=name if is_alone else Truncator(rated.statement.text).chars(110),
        required=False,
        choices=[("", "—"), *((label, str(Rating(label))) for label in labels)],
        widget=forms.Select({"data-verdict-says": scale.ends().get(rated.verdict, False)}),
    )


class _RatingForm(forms.Form):
    """A form with a field for each claim's rating."""

    claims: dict[str, ClaimRating]  # by the name of the field

    @property
    def rating_rows(self) -> list[tuple[ClaimRating, forms.BoundField]]:
        return [(each, self[name]) for name, each in self.claims.items()]

    @property
    def named_errors(self) -> list[str]:
        return [f"{self[name].label}: {text}" for name in self.errors for text in self[name].errors]


class WriteUpForm(_RatingForm):
    headline = LineField(label=_("Headline"), required=False, max_length=HEADLINE_LENGTH)
    summary = _paragraphs(
        label=_("Summary"),
        rows=8,
        key="s",
        max_length=SUMMARY_LENGTH,
        help_text=_(
            "Markdown. “Cite” beside a passage puts its citation at the cursor. "
            "To quote only some of its words, select them first."
        ),
    )
    reply_status = forms.ChoiceField(label=_("Request for comment"), choices=Review.Reply.choices)
    reply = _paragraphs(label=_("The claimant's reply"), rows=2, max_length=REPLY_LENGTH)
    seen = forms.JSONField(required=False)

    def __init__(self, review: Review, data: Any = None, *, proposing: bool = True) -> None:
        super().__init__(data, initial=stored_values(review))
        self.claims = {proposal_name(each): each for each in review.claims} if proposing else {}
        scale = Scale.current()
        for name, each in self.claims.items():
            is_alone = len(self.claims) == 1
            self.fields[name] = _rating_field(each, is_alone, _("Proposed rating"), scale)
        self.speakers = {speaker_field(one): one for one in review.private_speakers}
        for name, speaker in self.speakers.items():
            shown = speaker if review.in_check.released else _("Not named")
            self.fields[name] = field = LineField(label=speaker, required=False, max_length=200)
            field.widget.attrs |= {"placeholder": shown, "data-speaker": speaker}
        if len(self.speakers) > 1:
            self.fields["reply"].help_text = _("Several people spoke, so say whose reply it is.")

    @property
    def speaker_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.speakers]

    def clean_seen(self) -> dict[str, str]:
        seen = self.cleaned_data["seen"]
        return seen if isinstance(seen, dict) else {}

    @property
    def values(self) -> dict[str, Any]:
        """A field that was not sent is no edit: its claim may have been added since."""
        sent = [name for name in (*FIELDS, *self.claims, *self.speakers) if name in self.data]
        values = {name: self.cleaned_data[name] for name in sent}
        unanswered = (Review.Reply.NOT_ASKED, Review.Reply.NO_ANSWER)
        if values.get("reply") and values["reply_status"] in unanswered:
            values["reply_status"] = Review.Reply.REPLIED.value
        return values


class DecisionForm(_RatingForm):
    reason = _paragraphs(
        label=_("Reason"), rows=2, key="n", help_text=_("Needed to overrule or to send back.")
    )
    revision = forms.IntegerField()
    last_comment = forms.IntegerField(required=False)
    warned = forms.CharField(required=False)

    def __init__(
        self, review: Review, data: Any = None, saved: DraftDecision | None = None
    ) -> None:
        super().__init__(data, initial={"reason": saved.reason if saved else ""})
        self.claims = {f"rating-{each.lineage}": each for each in review.claims}
        scale, is_alone = Scale.current(), len(self.claims) == 1
        for name, each in self.claims.items():
            self.fields[name] = field = _rating_field(each, is_alone, _("Rating"), scale)
            if is_alone:
                field.widget = forms.RadioSelect(choices=list(field.widget.choices)[1:])
            field.widget.attrs["data-key"] = "r"
            field.initial = (saved.ratings if saved else {}).get(str(each.lineage), each.proposed)

    @property
    def labels(self) -> dict[UUID, str]:
        return {each.lineage: self.cleaned_data[name] for name, each in self.claims.items()}


class AddressField(LineField):
    widget = forms.TextInput({"inputmode": "url"})

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        return typed and clean_address(typed)


class AppearanceForm(forms.Form):
    url = AddressField(label=_("Link"), required=False)
    archive_url = AddressField(label=_("Link to an archived copy"), required=False)
    speaker = LineField(label=_("Who said it"), required=False, max_length=200)
    date = DayField(label=_("When it was said"), required=False)
    lineage = forms.TypedChoiceField(
        label=_("Claim"), required=False, coerce=UUID, empty_value=None
    )

    def __init__(self, review: Review, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        claims = [(c.lineage, Truncator(c.statement.text).chars(80)) for c in review.claims]
        _set_choices(self.fields["lineage"], [("", _("Every claim")), *claims])
        if len(claims) == 1:
            self.fields["lineage"].widget = forms.HiddenInput()

    def clean(self) -> dict[str, Any]:
        if not (self.errors or any(map(self.cleaned_data.get, ("url", "archive_url", "speaker")))):
            raise forms.ValidationError(gettext("Give a link, or say who said it."))
        return self.cleaned_data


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
    claim = forms.TypedChoiceField(label=_("Claim"), required=False, coerce=int, empty_value=None)
    language = forms.ChoiceField(required=False, choices=settings.LANGUAGES)

    def __init__(self, review: Review, data: Any = None) -> None:
        super().__init__(data)
        claims = [(c.claim_id, Truncator(c.statement.text).chars(80)) for c in review.rated]
        _set_choices(self.fields["claim"], [("", _("Every claim")), *claims])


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
