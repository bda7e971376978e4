"""Enough of a record, of any task, for a person to see what was labelled."""

from dataclasses import dataclass

from django.utils.text import Truncator

from verification.engine.learning.records import Record
from verification.engine.learning.training import AnyTask
from verification.registry.seen import subject

LENGTH = 300


@dataclass(frozen=True)
class RecordExcerpt:
    subject: str  # the claim, or the text
    detail: str  # the page, passage or word that the label is for, if it is not the whole
    language: str


def excerpt(task: AnyTask, record: Record, row: int) -> RecordExcerpt:
    units = getattr(record, task.units or "tokens", ())
    unit = units[row] if row < len(units) else record
    given = (getattr(unit, name, "") for name in ("title", "text", "url"))
    main, detail = subject(record), unit if isinstance(unit, str) else next(filter(None, given), "")
    return RecordExcerpt(_short(main), "" if detail == main else _short(detail), record.lang)


def _short(text: str) -> str:
    return Truncator(text[: LENGTH + 1]).chars(LENGTH)
