"""The labelled data that the desk holds for a task: its uploads, and its own corrections."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from verification.engine.files import Row
from verification.engine.learning.records import Record
from verification.engine.learning.training import AnyTask
from verification.registry import data_sets
from verification.registry.labelled_rows import LabelledRow, parse_row
from verification.registry.models import DataSet
from verification.registry.seen import named_by_content
from verification.review import training_records

CORRECTIONS = "corrections"
CORRECTIONS_TERMS = "This desk's signed-off checks and decisions on flags"


@dataclass(frozen=True)
class Gathered:
    records: list[Record]
    terms: dict[str, str]  # by the records' `data_set`


def collects_corrections(task: str) -> bool:
    return task in training_records.TASKS


def corrections(task: AnyTask, most: int | None = None) -> list[Record]:
    """Read afresh each time and never copied, so that what an admin erases is gone here too."""
    found = training_records.labelled_records(task.name) if collects_corrections(task.name) else ()
    lines = (
        parse_row(task, Row(0, fields), data_set=CORRECTIONS) for fields in islice(found, most)
    )
    return [line.record for line in lines if isinstance(line, LabelledRow)]


def uploads(task: str, sources: Iterable[str]) -> list[DataSet]:
    ids = [source for source in sources if source != CORRECTIONS]
    return list(DataSet.objects.filter(task=task, pk__in=ids).order_by("pk"))


def gather(task: AnyTask, sources: Sequence[str]) -> Gathered:
    records, terms = [], {}
    if CORRECTIONS in sources:
        records, terms = corrections(task), {CORRECTIONS: CORRECTIONS_TERMS}
    for data_set in uploads(task.name, sources):
        records += data_sets.records_of(data_set)
        terms[data_set.name] = data_set.terms
    return Gathered(named_by_content(records), terms)
