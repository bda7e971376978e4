from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from verification.jobs.leases import JobLease
from verification.jobs.progress_bar import progress_bar
from verification.jobs.retries import retry
from verification.library import imports
from verification.library.importing.inputs import ImportFile, sources_at
from verification.library.models import Entry, Import

_SHOWN_FAULTS = 20
_KINDS = {"documents": Entry.Kind.DOCUMENT, "fact-checks": Entry.Kind.FACT_CHECK}


class Command(BaseCommand):
    help = "Import documents, earlier fact-checks or a source list. Nothing is added twice."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add = actions.add_parser("add", help="import files and folders")
        add.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        add.add_argument(
            "--kind", choices=_KINDS, help="what a table holds, if its columns leave that unclear"
        )
        add.set_defaults(purpose=Import.Purpose.ENTRIES)
        listing = actions.add_parser("list", help="replace the quality or the popularity list")
        listing.add_argument("purpose", choices=["quality", "popularity"])
        listing.add_argument("paths", nargs=1, type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        sources = [source for path in options["paths"] for source in _sources(path)]
        name = imports.title_of([Path(source.name).name for source in sources])
        lease = imports.start_here(
            name, options["purpose"], _KINDS.get(options.get("kind", ""), "")
        )
        try:
            _run(lease, sources)
        finally:
            retry(lease.row, imports.fail)  # does nothing if it has ended
        self._report(Import.objects.get(pk=lease.job.pk))

    def _report(self, job: Import) -> None:
        faults = job.faults.order_by("kept", "pk")
        for fault in faults[:_SHOWN_FAULTS]:
            place = f"{fault.file}, line {fault.line}" if fault.line else fault.file
            outcome = "Imported all the same" if fault.kept else "Rejected"
            self.stderr.write(f"{place}: {outcome}. {fault}" if place else str(fault))
        if faults.count() > _SHOWN_FAULTS:
            self.stderr.write(f"There is more in the browser, at {job.get_absolute_url()}")
        counts = (
            "{added:,} added, {updated:,} updated, {known:,} already there, {rejected:,} rejected"
        )
        self.stdout.write(counts.format(**job.counts))
        if job.status == Import.Status.CANCELLED:
            raise CommandError("The import was cancelled in the browser.")
        if job.status != Import.Status.DONE:
            raise CommandError("The import failed.")


def _sources(path: Path) -> list[ImportFile]:
    try:
        found = list(sources_at(path))
    except OSError as error:
        raise CommandError(f"{error.filename} cannot be read: {error.strerror}.") from error
    if not found:
        raise CommandError(f"There is no file at {path}.")
    return found


def _run(lease: JobLease[Import], sources: list[ImportFile]) -> None:
    from verification.engine.encoders.inference import Encoders
    from verification.library.importing.importer import Importer

    with progress_bar(log_steps=False) as show:
        Importer(lease, Encoders(), lambda step, *far: show(str(step.label), *far)).run(sources)
