"""Everything that a person can correct about one page."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from verification.checks.display.labels import (
    CORRECTIONS,
    PAGE_LABELS,
    PASSAGE_LABELS,
    STANCES,
    VALUES,
)
from verification.checks.display.results import ClaimResult, PageResult, load_result
from verification.checks.edit.corrections import Change, ConflictError
from verification.checks.forms.fields import DayField, LineField
from verification.checks.intake.inputs import one_line
from verification.checks.models import Check, Correction
from verification.checks.run.desk_input import YES

Kind = Correction.Kind
Span = tuple[int, int]
MAX_PASSAGE = 1_500
_PASSAGE_FIELD = re.compile(r"(?:stance|passage_label)-([0-9]{1,9})-([0-9]{1,9})")


def field_name(kind: str, span: Span | None) -> str:
    return f"{kind}-{span[0]}-{span[1]}" if span else kind


class PageForm(forms.Form):
    """Each field goes out with the value that it showed, so only what was changed is saved."""

    def __init__(self, page: PageResult, claim: ClaimResult | None, data: Any = None) -> None:
        super().__init__(data, auto_id=f"page-{page.stored.pk}-%s")
        row, self.text = page.stored, page.article.text if page.article else ""
        self.targets: dict[str, tuple[Kind, Span | None]] = {}
        self.corrected = {
            (c.kind, (c.start or 0, c.end) if c.end else None): c.value
            for c in (claim.corrections if claim else ())
            if c.search_rank == row.search_rank
        }
        self.spans: list[Span] = []
        if claim and page.ranked:
            self._add(Kind.PAGE_LABEL, _choice(PAGE_LABELS), page.ranked.label)
        self._add(Kind.DATE, DayField(required=False), row.published)
        self._add(Kind.BYLINE, LineField(required=False, max_length=200), row.author)
        if claim:
            self._add(Kind.EXCLUDED, forms.BooleanField(required=False), "")
            self._add_passages(page)
        if row.added:
            help_text = _("A confidential page appears in no export.")
            field = forms.BooleanField(required=False, help_text=help_text)
            self._add(Kind.CONFIDENTIAL, field, row.confidential)

    def page_fields(self) -> list[forms.BoundField]:
        return [self[name] for name, (_kind, span) in self.targets.items() if not span]

    def passages(self) -> Iterator[tuple[str, forms.BoundField, forms.BoundField]]:
        for span in self.spans:
            label, stance = (self[field_name(k, span)] for k in (Kind.PASSAGE_LABEL, Kind.STANCE))
            yield self.text[slice(*span)], label, stance

    def clean_quote(self) -> Span | None:
        if not (words := self.cleaned_data["quote"].strip('"“”«»').split()):
            return None
        if found := re.search(r"\s+".join(map(re.escape, words)), self.text):
            return found.span()
        raise ValidationError(_("Those words are not on the page. Copy them from its snapshot."))

    def changes(self) -> list[Change]:
        changes = []
        for name, (kind, span) in self.targets.items():
            was, value = self.data.get(f"initial-{name}"), _as_text(self.cleaned_data[name])
            if was is None or (isinstance(self.fields[name], forms.ChoiceField) and not value):
                continue  # it was not on the form that the person saw
            shown = {"True": YES, "False": ""}.get(was, one_line(was))
            if shown != value:
                changes.append(Change(kind, shown, value, span))
        if span := self.cleaned_data.get("quote"):
            given = {Kind.PASSAGE_LABEL: "useful", Kind.STANCE: self.cleaned_data["quote_stance"]}
            changes += [
                Change(kind, self.corrected.get((kind, span), ""), value, span)
                for kind, value in given.items()
                if value
            ]
        return changes

    def show_conflict(self, conflict: ConflictError) -> None:
        """Keep what was typed, say what stands now, and let a second Save replace it."""
        self.add_error(None, str(conflict))
        self.data = data = {key: self.data[key] for key in self.data}
        for change, theirs in conflict.theirs.items():
            if (name := field_name(change.kind, change.span)) in self.fields:
                data[f"initial-{name}"] = theirs
                message = _("It is now “%(value)s”. Save again to replace that.")
                self.add_error(name, message % {"value": VALUES.get(theirs, theirs)})

    def _add(self, kind: Kind, field: forms.Field, value: object, span: Span | None = None) -> None:
        if kind not in (Kind.DATE, Kind.BYLINE, Kind.CONFIDENTIAL):  # the row holds these three
            value = self.corrected.get((kind, span), value)
        field.label, field.show_hidden_initial = CORRECTIONS[kind], True
        field.initial = bool(value) if isinstance(field, forms.BooleanField) else _as_text(value)
        self.fields[field_name(kind, span)] = field
        self.targets[field_name(kind, span)] = kind, span

    def _add_passages(self, page: PageResult) -> None:
        shown = {(p.start, p.end): p for p in (page.ranked.passages if page.ranked else ())}
        # A recomputation may have dropped a passage since the form was opened.
        sent = ((int(m[1]), int(m[2])) for m in map(_PASSAGE_FIELD.fullmatch, self.data) if m)
        spans = {*shown, *sent, *(span for _kind, span in self.corrected if span)}
        self.spans = sorted(span for span in spans if span[0] < span[1] <= len(self.text))
        for span in self.spans:
            passage = shown.get(span)
            label, stance = (
                (passage.label, passage.stance) if passage else ("not_useful", "neutral")
            )
            self._add(Kind.PASSAGE_LABEL, _choice(PASSAGE_LABELS), label, span)
            self._add(Kind.STANCE, _choice(STANCES), stance, span)
        self.fields["quote"] = LineField(
            label=_("A passage that was missed"),
            help_text=_("Paste its exact words."),
            required=False,
            max_length=MAX_PASSAGE,
            rows=2,
        )
        stances = {"": _("Let the model read it"), **STANCES}
        self.fields["quote_stance"] = _choice(stances, label=CORRECTIONS["stance"])


def page_form(check: Check, page_id: int, data: Any = None) -> PageForm:
    its_claim = check.claims.filter(pages=page_id).values_list("pk", flat=True)
    result = load_result(check, text_of=page_id, only=list(its_claim))
    pages = [(page, claim) for claim in result.claims for page in claim.pages]
    for page, claim in [*pages, (result.article, None)]:
        if page and page.stored.pk == page_id and not page.stored.erased:
            return PageForm(page, claim, data)
    raise Http404


def _choice(words: dict[str, Any], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=list(words.items()), required=False, **options)


def _as_text(value: object) -> str:
    return YES if value is True else str(value or "")
