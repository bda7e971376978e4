"""From the rows of a user's file to a task's records, with what is wrong with each bad row."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any
from unicodedata import normalize

from django.utils.translation import gettext as _
from pydantic import ValidationError

from verification.accounts.languages import language_code
from verification.engine.files import FileError, Row, read_rows
from verification.engine.files.rows import column_name
from verification.engine.files.streams import MAX_MEGABYTES
from verification.engine.learning.records import Record
from verification.engine.learning.training import AnyTask

_SET_BY_READER = {"data_set", "folder"}
_LABEL_FIELDS = ("label", "verdict", "matches")


@dataclass(frozen=True)
class LabelledRow:
    fields: dict[str, Any]  # as they stand in the file
    record: Record


@dataclass(frozen=True)
class BadLine:
    number: int
    message: str


def read_lines(
    task: AnyTask,
    file: IO[bytes],
    *,
    labelled: bool = True,
    data_set: str = "",
    folder: str = "",
    max_megabytes: int = MAX_MEGABYTES,
) -> Iterator[LabelledRow | BadLine]:
    """Raises FileError if the file as a whole cannot be read."""
    fields = task.record_type.model_fields
    columns = sorted(fields.keys() - _SET_BY_READER, key=lambda n: (not fields[n].is_required(), n))
    for row in read_rows(file, [*columns, "language"], max_megabytes=max_megabytes):
        if isinstance(row, FileError):
            yield BadLine(row.line, row.words(_))
        else:
            yield parse_row(task, row, labelled=labelled, data_set=data_set, folder=folder)


def parse_row(
    task: AnyTask, row: Row, *, labelled: bool = True, data_set: str = "", folder: str = ""
) -> LabelledRow | BadLine:
    fields = _tidied(task, row, labelled) | {"data_set": data_set, "folder": folder}
    try:
        record = task.record_type.model_validate(fields)
    except ValidationError as error:
        return BadLine(row.line, _complaint(task, error))
    if labelled and (fault := _label_fault(task, record)):
        return BadLine(row.line, fault)
    return LabelledRow(row.fields, record)


def _tidied(task: AnyTask, row: Row, labelled: bool) -> dict[str, Any]:
    """Spreadsheets capitalise labels, and leave an empty cell where JSON has no field."""
    fields = _with_label(row.fields, labelled)
    # An empty text can be answered, and must be, if the output is to match the input.
    kept = ("text", "claim", "questioned") if not labelled else ()
    fields = {k: v for k, v in fields.items() if k in kept or v not in (None, "")}
    fields["lang"] = language_code(row.text("lang", "language"))
    if task.units and isinstance(units := fields.get(task.units), list):
        fields[task.units] = [_with_label(u, labelled) if isinstance(u, dict) else u for u in units]
    return fields


def _with_label(fields: dict[str, Any], labelled: bool) -> dict[str, Any]:
    if (label := fields.get("label")) is None:
        return fields
    tidied = column_name(normalize("NFKC", str(label))) if labelled else ""
    return {**fields, "label": tidied or None}


def _label_fault(task: AnyTask, record: Record) -> str:
    given = [gold for gold in task.golds(record) if gold is not None]
    choices = {"labels": ", ".join(task.labels)}
    # A task may learn nothing from some of its labels, such as an `insufficient` verdict.
    if not given and not any(getattr(record, name, None) for name in _LABEL_FIELDS):
        return _("The row has no label. Use one of: %(labels)s.") % choices
    unknown = next((gold for gold in given if gold not in task.labels), None)
    return _unknown_label(task, unknown) if unknown else ""


def _unknown_label(task: AnyTask, label: object) -> str:
    return _("“%(label)s” is not a label of this task. Use one of: %(labels)s.") % {
        "label": str(label)[:60],
        "labels": ", ".join(task.labels),
    }


def _complaint(task: AnyTask, error: ValidationError) -> str:
    first = error.errors()[0]
    field = ".".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
    if first["type"] == "missing":
        return _("“%(field)s” is missing or empty.") % {"field": field}
    if field.endswith("label"):
        return _unknown_label(task, first["input"])
    return _("“%(field)s” is not as this task needs it: %(cause)s.") % {
        "field": field or task.name,
        "cause": first["msg"].rstrip("."),
    }
