"""The write-up form, as the journalist's panel and the editor's screen both handle it."""

import json
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.http import QueryDict

from verification.accounts.models import User
from verification.checks.access import RefusedError
from verification.review.citations import CitedText
from verification.review.forms import WriteUpForm
from verification.review.models import Review
from verification.review.write_up import ClashError, fingerprints, save_write_up


@dataclass
class Writing:
    """The form and what became of it."""

    review: Review
    form: WriteUpForm
    seen: dict[str, str]
    changed: bool = False
    errors: list[str] = field(default_factory=list)
    theirs: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def start(cls, review: Review, *, proposing: bool = True) -> "Writing":
        form = WriteUpForm(review, proposing=proposing)
        shown = {name: value for name, value in form.initial.items() if name in form.fields}
        return cls(review, form, fingerprints(shown))

    @classmethod
    def save(
        cls, user: User, review: Review, data: QueryDict, *, proposing: bool = True
    ) -> "Writing":
        form = WriteUpForm(review, data, proposing=proposing)
        errors = form.named_errors
        seen = form.cleaned_data.get("seen", {})
        if errors:
            return cls(review, form, seen, errors=errors)
        try:
            changed = save_write_up(user, review.in_check, form.values, seen)
        except ClashError as clash:
            return cls(review, form, seen, errors=[str(clash)], theirs=clash.theirs)
        except RefusedError as refusal:
            return cls(review, form, seen, errors=[str(refusal)])
        return cls(review, form, fingerprints(form.values), changed)

    @property
    def text(self) -> CitedText:
        """The summary as it is stored now, for the list of its citations."""
        return CitedText.of(Review.of(self.review.in_check))

    @property
    def seen_json(self) -> str:
        return json.dumps(self.seen, sort_keys=True)

    @property
    def seen_theirs_json(self) -> str:
        """Sent instead of `seen_json` by a writer who has read the other's text."""
        return json.dumps(self.seen | fingerprints(self.theirs))

    @property
    def their_text(self) -> list[tuple[Any, Any]]:
        shown = []
        for name, value in self.theirs.items():
            field = self.form.fields[name]
            choices = dict(field.choices) if isinstance(field, forms.ChoiceField) else {}  # type: ignore[arg-type]
            shown.append((field.label, choices.get(value or "", value)))
        return shown
