from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from verification.console.terminal import ModelCommand, read_files, report_text
from verification.engine.learning import training
from verification.engine.learning.adaptation import ADAPT
from verification.engine.tasks import TASK_NAMES, get_task
from verification.jobs.progress_bar import progress_bar
from verification.library.shortlists import with_candidates
from verification.registry import versions
from verification.registry.candidates import train_candidate, training_tools
from verification.registry.promotion import require_fit
from verification.registry.seen import are_new


class Command(ModelCommand):
    help = "Cross-validate a recipe on labelled files, or score a stored model on them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("task", choices=TASK_NAMES)
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        what = parser.add_mutually_exclusive_group()
        what.add_argument("--recipe", metavar="NAME", help="by default the task's own default")
        what.add_argument("--model", metavar="ID", help="score this model, or `active`, as it is")
        parser.add_argument("--ablate", action="store_true", help="leave out each feature group")
        parser.add_argument("--json", action="store_true", help="print the report as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        task, recipe = get_task(options["task"]), options["recipe"]
        if options["ablate"] and (options["model"] or recipe == ADAPT):
            raise versions.RegistryError("--ablate fits afresh, so it needs one of the recipes.")
        records = read_files(task, options["files"])
        tools = training_tools()
        records = with_candidates(records, tools.encoders)
        with progress_bar() as progress:
            if typed := options["model"]:
                if typed == "active" and task.name in tools.models:
                    typed = tools.models[task.name].id
                version = versions.find(typed, task.name)
                require_fit(version)
                model = versions.load(version.pk)
                if seen := are_new(records, model).count(False):
                    self.note(f"The model was trained on {seen:,} of these, which flatters it.")
                cases = training.score(task, model, records, tools, progress)
                report = training.report(task, cases, f"model {version}, without fitting")
            elif recipe == ADAPT:
                trained = train_candidate(
                    task, records, tools, recipe, ablate=False, terms={}, progress=progress
                )
                report = training.report(task, trained.held_out, "cross-validated adjustment")
            else:
                report = training.cross_validate(
                    task, records, tools, recipe, ablate=options["ablate"], progress=progress
                )
        self.stdout.write(
            report.model_dump_json() if options["json"] else report_text(report, task.name)
        )
