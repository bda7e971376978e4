"""Labelled files that admins upload."""

import gzip
import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import record
from verification.engine.files import FileError
from verification.engine.learning.records import Record
from verification.engine.learning.training import AnyTask
from verification.engine.tasks import get_task
from verification.registry.credits import public_credit
from verification.registry.labelled_rows import BadLine, read_lines
from verification.registry.models import DataSet
from verification.registry.versions import RegistryError

MAX_MEGABYTES = 100
MAX_ROWS = 200_000
MAX_PROBLEMS = 100


def add(task: AnyTask, file: IO[bytes], name: str, terms: str, actor: User | None) -> DataSet:
    """Keep the file's good rows, and a list of the others. The same rows twice add nothing."""
    records, bad = _read(task, file)
    if not records:
        faults = " ".join(_at_line(row.number, row.message) for row in bad[:3])
        raise RegistryError(_("No row of this file can be used.") + f" {faults}")
    content = as_lines(records).encode()
    digest = hashlib.sha256(content).hexdigest()
    default_storage.save(_file_name(task.name, digest), ContentFile(gzip.compress(content, 3)))
    with transaction.atomic():
        data_set, created = DataSet.objects.get_or_create(
            task=task.name,
            digest=digest,
            defaults={
                "name": name[:100],
                "terms": terms or public_credit(records),
                "records": len(records),
                "labels": count_labels(task, records),
                "rejected": len(bad),
                "problems": [(row.number, row.message) for row in bad[:MAX_PROBLEMS]],
                "created_by": actor,
            },
        )
        if created:
            _record("data_set.uploaded", data_set, actor)
    return data_set


def records_of(data_set: DataSet) -> Iterator[Record]:
    record_type = get_task(data_set.task).record_type
    stored = default_storage.open(_file_name(data_set.task, data_set.digest))
    with stored, gzip.open(stored) as lines:
        for line in lines:
            yield record_type.model_validate_json(line).model_copy(
                update={"data_set": data_set.name}
            )


@transaction.atomic
def delete(data_set: DataSet, actor: User | None) -> None:
    name = _file_name(data_set.task, data_set.digest)
    DataSet.objects.filter(pk=data_set.pk).delete()
    transaction.on_commit(lambda: default_storage.delete(name))
    _record("data_set.deleted", data_set, actor)


def as_lines(records: Iterable[Record]) -> str:
    """As JSON Lines that can be read back in."""
    unset = {"data_set", "folder"}
    return "".join(f"{r.model_dump_json(exclude=unset, exclude_none=True)}\n" for r in records)


def count_labels(task: AnyTask, records: Iterable[Record]) -> dict[str, int]:
    counts = Counter(gold for found in records for gold in task.golds(found) if gold)
    return dict(counts.most_common())


def _read(task: AnyTask, file: IO[bytes]) -> tuple[list[Record], list[BadLine]]:
    records, bad = [], []
    try:
        for count, row in enumerate(read_lines(task, file, max_megabytes=MAX_MEGABYTES), 1):
            if count > MAX_ROWS:
                raise RegistryError(
                    _("The file has more than %(limit)s rows. Split it up.") % {"limit": MAX_ROWS}
                )
            if isinstance(row, BadLine):
                bad.append(row)
            else:
                records.append(row.record)
    except FileError as error:
        words = error.words(_)
        raise RegistryError(_at_line(error.line, words) if error.line else words) from error
    return records, bad


def _at_line(line: int, message: str) -> str:
    return _("Line %(line)s: %(message)s") % {"line": line, "message": message}


def _file_name(task: str, digest: str) -> str:
    return f"data-sets/{task}-{digest}.jsonl.gz"


def _record(action: str, data_set: DataSet, actor: User | None) -> None:
    facts = {"task": data_set.task, "data_set": data_set.digest, "records": data_set.records}
    record(action, actor=actor, facts=facts, payload={"name": data_set.name})
