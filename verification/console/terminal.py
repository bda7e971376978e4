"""What the model commands share: reading files, showing progress and printing figures."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from verification.console.admin_text import OF_ONE_LABEL
from verification.engine.encoders.store import EncoderError
from verification.engine.files import FileError
from verification.engine.learning.files import ModelFileError
from verification.engine.learning.model import Measurement, Report
from verification.engine.learning.records import Record
from verification.engine.learning.task import TrainingError
from verification.engine.learning.training import AnyTask
from verification.engine.tasks import get_task
from verification.registry.comparisons import ComparisonResult
from verification.registry.labelled_rows import BadLine, LabelledRow, read_lines
from verification.registry.models import ModelVersion
from verification.registry.versions import RegistryError

MAX_COMPLAINTS = 10


class ModelCommand(BaseCommand):
    """Ends with a message, and no traceback, when the user can fix the fault."""

    requires_system_checks: list[str] = []  # they would import every screen first

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (EncoderError, FileError, ModelFileError, RegistryError, TrainingError) as error:
            raise CommandError(str(error)) from error
        except OSError as error:
            if error.filename is None:
                raise
            raise CommandError(f"{error.filename}: {error.strerror}.") from error

    def note(self, message: str) -> None:
        """For the person, apart from the output that a script reads."""
        self.stderr.write(message, style_func=str)


def read_file(task: AnyTask, path: Path, *, labelled: bool = True) -> list[LabelledRow]:
    """All of the file's rows, or an error that names the bad ones."""
    name, folder = path.name.removesuffix(".gz").rsplit(".", 1)[0], str(path.resolve().parent)
    with path.open("rb") as file:
        try:
            rows = list(read_lines(task, file, labelled=labelled, data_set=name, folder=folder))
        except FileError as error:
            raise CommandError(f"{path}: {error}") from error
    if bad := [row for row in rows if isinstance(row, BadLine)]:
        complaints = [f"{path}, line {row.number}: {row.message}" for row in bad[:MAX_COMPLAINTS]]
        if len(bad) > MAX_COMPLAINTS:
            complaints.append(f"{len(bad) - MAX_COMPLAINTS} more rows have faults.")
        raise CommandError("\n".join(complaints))
    return [row for row in rows if isinstance(row, LabelledRow)]


def read_files(task: AnyTask, paths: Sequence[Path]) -> list[Record]:
    return [line.record for path in paths for line in read_file(task, path)]


def card_text(version: ModelVersion) -> str:
    card = version.card
    facts = {
        "file hash": version.pk,
        "task": card.task,
        "recipe": f"{card.recipe} ({', '.join(card.groups)})",
        "builds on": card.parent,
        "languages": ", ".join(card.languages),
        version.source: f"{version.created_at:%Y-%m-%d %H:%M} {version.created_by or ''}",
    }
    lines = [f"{name:<12}{value}" for name, value in facts.items() if value]
    for data_set in card.training_sets:
        terms = data_set.terms or "no source or terms stated"
        lines.append(f"trained on  {data_set.name}, {data_set.records:,} records: {terms}")
    return "\n".join(
        [*lines, report_text(card.report, card.task) if card.report else "not measured"]
    )


def report_text(report: Report, task: str) -> str:
    lines = [f"{report.records:,} records, {report.method}; 95% intervals in brackets"]
    if one := [name for name in OF_ONE_LABEL if name in report.figures.get("all", {})]:
        lines.append(f"{' and '.join(one)}: for the label {get_task(task).positive} alone")
    for data_set, figures in report.figures.items():
        lines += [data_set, *(f"  {name:<24}{_figure(found)}" for name, found in figures.items())]
    if report.ablation:
        lines.append("without each feature group")
        lines += [f"  {group:<24}{value:.3f}" for group, value in report.ablation.items()]
    return "\n".join(lines)


def comparison_text(result: ComparisonResult) -> str:
    outcome = result.outcome.replace("_", " ")
    lines = [f"Against the active model, on {result.records:,} unseen records: {outcome}"]
    if result.figures:
        lines.append(f"  {'':<24}{'candidate':<26}{'active':<26}gain")
    lines += [
        f"  {name:<24}{_figure(m.candidate):<26}{_figure(m.baseline):<26}{_figure(m.gain, '+')}"
        for name, m in result.figures.items()
    ]
    return "\n".join(lines)


def _figure(figure: Measurement, sign: str = "") -> str:
    return f"{figure.value:{sign}.3f} ({figure.low:{sign}.3f} to {figure.high:{sign}.3f})"
