"""The claims of a text, with the places that they are taken from."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from verification.checks.edit.claims import Choice
from verification.checks.forms.box import ClaimsForm
from verification.checks.forms.fields import first_error
from verification.checks.intake.inputs import MAX_CLAIM, one_line
from verification.checks.models import Check
from verification.checks.store.drafts import load_draft
from verification.engine.drafts.draft import Draft
from verification.engine.drafts.outline import Span, Statement

_PLACE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")

Placed = tuple[str, Span | None]  # a claim, and where in the text it is taken from


class StatementsForm(ClaimsForm):
    """`places` has "start-end", or nothing, for each line of `claims`, with commas between."""

    places = forms.CharField(required=False, widget=forms.SearchInput)
    links = forms.BooleanField(
        label=_("Read the pages that these sentences link to"),
        help_text=_("Each linked site sees a request from this desk, and none of your words."),
        required=False,
    )

    def __init__(self, check: Check, data: Any = None) -> None:
        super().__init__(check, data)
        self.draft = load_draft(check)
        chosen = [(claim.text, claim.span) for claim in check.claims.all()]
        if self.draft and check.needs_confirmation and check.has_statements:
            # Nobody has worded these yet, and the speaker or the date may have changed.
            spans = {span for _text, span in chosen}
            ticked = (s for s in self.draft.outline.statements if (s.start, s.end) in spans)
            chosen = _worded(self.draft, ticked) or chosen
        self.initial.update(_lines(chosen), links=not check.skips_links)

    def clean(self) -> None:
        places: dict[str, Span] = {}
        lines = map(one_line, self.data.get("claims", "").split("\n"))
        for line, place in zip(lines, self.cleaned_data.get("places", "").split(","), strict=False):
            if found := _PLACE.fullmatch(place):
                start, end = map(int, found.groups())
                if not (self.draft and start < end <= len(self.draft.article.text)):
                    raise ValidationError(_("Those words are not in the text. Reload the page."))
                places.setdefault(line, (start, end))
        self.cleaned_data["places"] = places

    def question(self) -> tuple[list[str], str, list[str]]:
        """The claims, their language and their providers."""
        given = self.cleaned_data
        return given["claims"], given["language"], given.get("providers", self.initial["providers"])

    def choice(self) -> Choice:
        return Choice(self.cleaned_data["places"], self.cleaned_data["links"])


def chosen_form(
    check: Check,
    claims: Sequence[Placed] | None = None,
    statements: Sequence[int] | None = None,
    **settings: Any,
) -> StatementsForm:
    """For those who have no form: a valid one. Raises ValidationError with one message."""
    blank = StatementsForm(check)
    data = {**blank.initial, **settings}
    if claims is not None or statements is not None:
        offered = blank.draft.outline.statements if blank.draft else ()
        numbers = sorted({*(statements or ())})
        if numbers and not 0 <= numbers[0] <= numbers[-1] < len(offered):
            raise ValidationError(
                _("There is no such statement. The text has %(count)s.") % {"count": len(offered)}
            )
        ticked = _worded(blank.draft, [offered[n] for n in numbers]) if blank.draft else []
        data |= _lines([*ticked, *(claims or ())])
    if not (form := StatementsForm(check, data)).is_valid():
        raise ValidationError(first_error(form))
    return form


def _worded(draft: Draft, statements: Iterable[Statement]) -> list[Placed]:
    return [(draft.wording(one)[:MAX_CLAIM], (one.start, one.end)) for one in statements]


def _lines(chosen: Sequence[Placed]) -> dict[str, str]:
    return {
        "claims": "\n".join(one_line(text) for text, _span in chosen),
        "places": ",".join("{}-{}".format(*span) if span else "" for _text, span in chosen),
    }
