"""Run one import. Each batch commits with its progress, so another attempt carries on from it."""

import time
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from django.conf import settings
from django.db.models import F

from verification.accounts.models import Desk
from verification.engine.encoders.inference import Encoders
from verification.engine.encoders.store import EncoderError
from verification.engine.files import FileError
from verification.engine.retrieval.outbound import MEGABYTE, Limits
from verification.engine.retrieval.reader import Reader
from verification.engine.retrieval.results import Unreadable
from verification.jobs.leases import JobLease
from verification.jobs.retries import attempt
from verification.library import fingerprints
from verification.library.importing.changes import merge
from verification.library.importing.erased import without_erased
from verification.library.importing.files import entries_in_file
from verification.library.importing.inputs import ImportFile, sources_at, unzipped, uploaded
from verification.library.importing.lists import sites_in_file, store_sites
from verification.library.importing.rows import Found
from verification.library.imports import add_faults, end, fail
from verification.library.models import Entry, Import
from verification.library.refusals import Refusal
from verification.library.scans import store_scans

DOWNLOAD_LIMITS = Limits(seconds=3600, size=1024 * MEGABYTE)
_BATCH_ROWS = 1000
_BATCH_SECONDS = 1.0

Progress = Callable[[Import.Step, int, int], None]  # the step, how much is done, and of how much


class Importer:
    def __init__(
        self, lease: JobLease[Import], encoders: Encoders, progress: Progress | None = None
    ) -> None:
        self._lease, self._job = lease, lease.job
        self._encoders = encoders
        self._progress = progress
        self._reader = Reader(settings.ALLOW_NETWORKS, Desk.current().contact)
        self._has_entries = self._job.purpose == Import.Purpose.ENTRIES

    def run(self, local_files: Sequence[ImportFile] = ()) -> None:
        """Anything wrong with the files goes into the report."""
        attempt(self._lease, lambda: self._run(local_files), fail)

    def _run(self, local_files: Sequence[ImportFile]) -> None:
        with ExitStack() as cleanup:
            cleanup.enter_context(closing(self._reader))
            try:
                sources = [*local_files, *uploaded(self._job), *self._downloaded(cleanup)]
                self._read_all(list(unzipped(sources, cleanup)))
                if self._has_entries:
                    self._index()
                fault = self._verdict()
            except Unreadable as error:
                fault = FileError(Refusal.NO_DOWNLOAD, error.status.value)
            except EncoderError as error:
                fault = FileError(Refusal.NO_ENCODERS, error)
        has_nothing = self._job.rejected == sum(self._job.counts.values())
        failed = fault or has_nothing
        with self._lease.writing():
            end(self._job, Import.Status.FAILED if failed else Import.Status.DONE, fault)

    def _downloaded(self, cleanup: ExitStack) -> Iterator[ImportFile]:
        if not self._job.url:
            return
        # What is there now may differ from what an earlier attempt read.
        with self._lease.writing(files_done=0, rows_done=0):
            self._job.files_done = self._job.rows_done = 0
        self._report(Import.Step.DOWNLOADING, 0, 0)
        path = Path(cleanup.enter_context(TemporaryDirectory(prefix="import-"))) / "download"
        with path.open("wb") as file:
            self._reader.client.download(self._job.url, file, DOWNLOAD_LIMITS)
        (source,) = sources_at(path)
        yield ImportFile(self._job.name, source.size, source.open)

    def _read_all(self, sources: Sequence[ImportFile]) -> None:
        total = sum(source.size for source in sources) or 1
        before = sum(source.size for source in sources[: self._job.files_done])
        rows_done = self._job.rows_done
        for number, source in islice(enumerate(sources), self._job.files_done, None):
            for batch, position in _batches(islice(self._read(source), rows_done, None)):
                rows_done += len(batch)
                with self._lease.writing(files_done=number, rows_done=rows_done):
                    self._store(source, without_erased(batch))
                self._report(Import.Step.READING, 100 * (before + position) // total, 100)
            before, rows_done = before + source.size, 0

    def _read(self, source: ImportFile) -> Iterator[tuple[Found, int]]:
        """Each row, with the number of bytes read so far."""
        try:
            with source.open() as file:
                for found in self._rows(source, file):
                    yield found, file.tell()
        except FileError as error:
            yield Found(fault=error), source.size
        except (OSError, zipfile.BadZipFile, NotImplementedError) as error:
            cause = getattr(error, "strerror", None) or error
            yield Found(fault=FileError(Refusal.CANNOT_OPEN, cause)), source.size

    def _rows(self, source: ImportFile, file: IO[bytes]) -> Iterator[Found]:
        if self._has_entries:
            return entries_in_file(source, file, self._reader, self._job.if_unclear)
        return sites_in_file(file, self._job)

    def _store(self, source: ImportFile, batch: Sequence[Found]) -> None:
        kept: list[Any] = [found.entry for found in batch if found.entry]
        counts = Counter(
            merge(kept, self._job) if self._has_entries else store_sites(kept, self._job)
        )
        store_scans({f.entry.key: f.scan for f in batch if f.scan and isinstance(f.entry, Entry)})
        counts["rejected"] = len(batch) - len(kept)
        faults = [(found.fault, bool(found.entry)) for found in batch if found.fault]
        add_faults(self._job, source.name, faults)
        self._lease.row.update(**{name: F(name) + count for name, count in counts.items()})

    def _index(self) -> None:
        waiting, done = fingerprints.waiting().count(), 0
        while count := fingerprints.take(self._encoders, fingerprints.waiting()):
            done += count
            self._report(Import.Step.INDEXING, done, max(waiting, done))

    def _verdict(self) -> FileError | None:
        """A list on another scale, or one cut short, must not replace a good one."""
        job = self._job
        job.refresh_from_db(fields=list(job.counts))
        if self._has_entries or not job.added:
            return None
        is_cut_short = job.faults.filter(line=0).exists()
        return FileError(Refusal.LIST_UNUSED) if job.rejected > job.added or is_cut_short else None

    def _report(self, step: Import.Step, done: int, total: int) -> None:
        self._lease.report(step, done, total)
        if self._progress:
            self._progress(step, done, total)


def _batches(rows: Iterator[tuple[Found, int]]) -> Iterator[tuple[list[Found], int]]:
    """Small enough that a running check never waits long to write."""
    batch, due, position = [], time.monotonic() + _BATCH_SECONDS, 0
    for found, position in rows:
        batch.append(found)
        if len(batch) == _BATCH_ROWS or time.monotonic() > due:
            yield batch, position
            batch, due = [], time.monotonic() + _BATCH_SECONDS
    if batch:
        yield batch, position
