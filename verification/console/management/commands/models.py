from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from verification.console import training_data
from verification.console.forms import ThresholdForm
from verification.console.terminal import (
    ModelCommand,
    card_text,
    comparison_text,
    read_files,
)
from verification.engine.flags.flag import FlagKind
from verification.engine.flags.thresholds import DEFAULT_THRESHOLD, operating_points
from verification.engine.learning.files import MAX_FILE_BYTES
from verification.engine.tasks import TASK_NAMES, get_task
from verification.jobs.progress_bar import progress_bar
from verification.library.shortlists import with_candidates
from verification.registry import comparisons, promotion, transfers, versions
from verification.registry.active import active_tools, active_versions, thresholds
from verification.registry.candidates import training_tools
from verification.registry.data_sets import as_lines
from verification.registry.models import Activation, ModelVersion


class Command(ModelCommand):
    help = "Manage the stored models. An ID may be cut short, to six characters or more."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)

        def action(name: str, takes: str, purpose: str) -> ArgumentParser:
            own = actions.add_parser(name, help=purpose, description=purpose)
            if takes:
                own.add_argument(takes, choices=TASK_NAMES if takes == "task" else None)
            return own

        listing = action("list", "", "every model, with a * beside those that are active")
        listing.add_argument("task", nargs="?", choices=TASK_NAMES)
        action("recipes", "task", "the recipes that a task can be trained by")
        action("show", "id", "a model's card")
        action("history", "task", "who made which model active, when and why")
        comparison = action("compare", "id", "hold a model against the active one")
        comparison.add_argument("files", nargs="+", type=Path, metavar="FILE")
        promoting = action("promote", "id", "make a model the active one")
        promoting.add_argument("--reason", default="", help="needed if it is worse or unmeasured")
        action("rollback", "task", "return to the model that was active before")
        action("export", "id", "write a model's file").add_argument("file", type=Path)
        action("import", "", "store a file as a candidate").add_argument("file", type=Path)
        action("corrections", "task", "print the desk's corrections, as JSON Lines")
        flag = action("threshold", "", "what a flag catches at a share of false alarms")
        flag.add_argument("flag", choices=[kind.value for kind in FlagKind])
        flag.add_argument("percent", nargs="?", help="from 0 to 25; by default the one in use")
        flag.add_argument("--save", action="store_true", help="use it for new checks")

    def handle(self, *args: Any, **options: Any) -> None:
        self.active = active_versions()
        getattr(self, f"_{options['action']}")(**options)

    def _list(self, task: str | None, **_: Any) -> None:
        stored = ModelVersion.objects.filter(task__in=[task] if task else TASK_NAMES)
        for found in stored.order_by("task", "-created_at"):
            mark = "*" if self.active.get(found.task) == found.pk else " "
            recipe = found.card.recipe + (" + adapt" if found.card.parent else "")
            made = f"{found.created_at:%Y-%m-%d}  {found.source:<9}"
            self.stdout.write(f"{mark} {found}  {found.task:<12} {made} {recipe}")

    def _recipes(self, task: str, **_: Any) -> None:
        for name, recipe in get_task(task).recipes.items():
            self.stdout.write(f"{name:<16}{recipe.summary}")

    def _show(self, id: str, **_: Any) -> None:
        self.stdout.write(card_text(versions.find(id)))

    def _history(self, task: str, **_: Any) -> None:
        for step in Activation.objects.filter(task=task).select_related("version", "created_by"):
            who = f" by {step.created_by}" if step.created_by else ""
            done = f"{step.created_at:%Y-%m-%d %H:%M}  {step.version}  {step.kind}{who}"
            self.stdout.write(f"{done}  {step.reason}".rstrip())

    def _compare(self, id: str, files: list[Path], **_: Any) -> None:
        version, tools = versions.find(id), training_tools()
        promotion.require_fit(version)
        if self.active.get(version.task, version.pk) == version.pk:
            raise versions.RegistryError("No other model is active to compare this one with.")
        task, baseline = get_task(version.task), tools.models[version.task]
        records = with_candidates(read_files(task, files), tools.encoders)
        with progress_bar() as progress:
            benchmark = comparisons.Benchmark(task, baseline, records, tools, progress)
            result = benchmark.against_model(versions.load(version.pk))
        comparisons.keep(result, version.pk, baseline.id, [], None)
        self.stdout.write(comparison_text(result))
        for found, text in comparisons.examples(task, result, records):
            answers = f"label {found.truth}, candidate {found.candidate}, active {found.baseline}"
            self.stdout.write(f"{answers}: {text.subject!r} {text.detail and repr(text.detail)}")

    def _promote(self, id: str, reason: str, **_: Any) -> None:
        self._now(promotion.promote(versions.find(id), None, reason))

    def _rollback(self, task: str, **_: Any) -> None:
        self._now(promotion.roll_back(task, None))

    def _export(self, id: str, file: Path, **_: Any) -> None:
        versions.write_file(file, transfers.export(versions.find(id), None))

    def _import(self, file: Path, **_: Any) -> None:
        with file.open("rb") as opened:
            content = opened.read(MAX_FILE_BYTES + 1)
        transfers.try_out(transfers.inspect(content))
        self.stdout.write(versions.store(content, ModelVersion.Source.IMPORTED, None).pk)

    def _corrections(self, task: str, **_: Any) -> None:
        self.stdout.write(as_lines(training_data.corrections(get_task(task))), ending="")

    def _threshold(self, flag: str, percent: str | None, save: bool, **_: Any) -> None:
        share = thresholds().get(flag, DEFAULT_THRESHOLD)
        if percent is not None:
            form = ThresholdForm({"percent": percent.removesuffix("%").replace(",", ".")})
            if not form.is_valid():
                raise versions.RegistryError("Give a percentage from 0 to 25.")
            share = form.share
        if save:
            promotion.set_threshold(flag, share, None)
        self.stdout.write(f"With {share:.1%} of false alarms allowed:")
        for point in operating_points(active_tools().models[flag], share):
            rates = {"caught": point.caught, "false alarms": point.false_alarms}
            found = (f"{name} {rate.raised}/{rate.of}" for name, rate in rates.items() if rate)
            self.stdout.write(f"  {point.language}: {', '.join(found)}")

    def _now(self, now: Activation) -> None:
        self.stdout.write(f"The active {now.task} model is {now.version}.")
