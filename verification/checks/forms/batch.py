"""A batch's file, and the preview in which a person says which column is what.

The file stays in the browser and is sent again with each change, so the desk stores nothing of the
columns that are left out.
"""

import hashlib
from typing import IO, Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from verification.accounts.models import Desk
from verification.checks.forms.fields import ProvidersField
from verification.checks.intake.batches import MAX_ROWS, BatchTable, open_batch
from verification.checks.intake.columns import ROLES, guess_header, guess_roles
from verification.engine.files.delimited import HEADER_WITHIN_LINES, NO_SEPARATOR

SEPARATORS = {
    ",": _("Commas"),
    ";": _("Semicolons"),
    "؛": _("Arabic semicolons"),
    "\t": _("Tabs"),
    "|": _("Bars"),
    NO_SEPARATOR: _("Nothing: there is one column"),
}
_BY_CODE = {str(ord(mark)): mark for mark in SEPARATORS}
_EXAMPLES = 3


class BatchForm(forms.Form):
    file = forms.FileField(
        label=_("CSV, XLSX, ODS or JSON Lines file"),
        help_text=_(
            "A claim or URL on each row, up to %(limit)s rows. Optional columns: %(columns)s."
        ),
    )
    providers = ProvidersField()

    def __init__(self, desk: Desk, *args: Any) -> None:
        super().__init__(*args)
        cast(ProvidersField, self.fields["providers"]).offer(desk)
        columns = "claimant, date, language, second_wording"
        self.fields["file"].help_text %= {"limit": MAX_ROWS, "columns": columns}


class ColumnsForm(forms.Form):
    """A choice holds while those above it stand, and is guessed anew when one of them changes."""

    def __init__(self, file: IO[bytes], sent: Any) -> None:
        super().__init__()
        self._sent, self._shown = sent, sent.get("shown", "").split()
        self._steps: list[str] = []
        file.seek(0)
        chosen = self._chosen_for(hashlib.file_digest(cast(Any, file), "sha256").hexdigest())
        grid = open_batch(file, _BY_CODE.get(chosen.get("separator"), ""), chosen.get("sheet", ""))
        if grid.separator:
            marks = {code: SEPARATORS[mark] for code, mark in _BY_CODE.items()}
            self._offer("separator", _("Between the columns"), marks, ord(grid.separator))
        if len(grid.sheets) > 1:
            self._offer("sheet", _("Sheet"), {name: name for name in grid.sheets}, grid.sheet)

        chosen = self._chosen_for(grid.separator + grid.sheet)
        opening = {str(row[0]): row for row in grid.rows[:HEADER_WITHIN_LINES]}
        header = opening.get(chosen["header"]) if "header" in chosen else guess_header(grid)
        if not grid.has_keys:
            lines = {
                line: gettext("Line %(line)s: %(cells)s")
                % {"line": line, "cells": " · ".join(cells)[:40]}
                for line, (_number, cells) in opening.items()
            }
            self._offer("header", _("Headings"), {"": _("None"), **lines}, header and header[0])
        self.layout = list(self)
        self.table = BatchTable(grid, header)

        chosen = self._chosen_for(header and header[0])
        self.roles, self.columns = [], []
        for at, guess in enumerate(guess_roles(self.table.headings, self.table.rows)):
            name, role = f"column_{at}", chosen.get(f"column_{at}", guess)
            self.roles.append(role if role in ROLES else "")
            label = self.table.headings[at] or gettext("Column %(number)s") % {"number": at + 1}
            self._offer(name, label, {"": _("Left out"), **ROLES}, self.roles[-1])
            examples = (cell for _line, cells in self.table.rows for cell in cells[at : at + 1])
            self.columns.append((self[name], [*filter(None, examples)][:_EXAMPLES]))
        self._chosen_for(self.roles)

    @property
    def shown(self) -> str:
        return " ".join(self._steps)

    @property
    def was_shown(self) -> bool:
        """Whether the person was looking at this very preview."""
        return bool(self._steps == self._shown)

    def _chosen_for(self, step: object) -> Any:
        self._steps.append(hashlib.sha256(repr(step).encode()).hexdigest()[:16])
        return self._sent if self._steps == self._shown[: len(self._steps)] else {}

    def _offer(self, name: str, label: Any, choices: dict[str, Any], chosen: object) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label, choices=[*choices.items()], initial=chosen, required=False
        )
