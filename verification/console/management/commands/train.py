from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from verification.console.terminal import (
    ModelCommand,
    comparison_text,
    read_files,
    report_text,
)
from verification.engine.learning.files import write_model
from verification.engine.tasks import TASK_NAMES, get_task
from verification.jobs.progress_bar import progress_bar
from verification.library.shortlists import with_candidates
from verification.registry import comparisons, versions
from verification.registry.candidates import default_recipe, train_candidate, training_tools
from verification.registry.models import ModelVersion
from verification.registry.promotion import promote


class Command(ModelCommand):
    help = "Train a candidate model and print its id. Its figures go to standard error."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("task", choices=TASK_NAMES)
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--recipe",
            metavar="NAME",
            help="by default `adapt`, which builds on the active model; with --out, or with as "
            "many records as that model was trained on, the task's own default",
        )
        parser.add_argument("--promote", action="store_true", help="make it the active model")
        parser.add_argument("--reason", default="", help="why it is promoted, for the trail")
        parser.add_argument("--out", type=Path, metavar="FILE", help="write it out, for shipping")
        parser.add_argument("--ablate", action="store_true", help="measure each feature group")
        parser.add_argument("--terms", default="", help="the files' source and terms, for its card")

    def handle(self, *args: Any, **options: Any) -> None:
        task, out = get_task(options["task"]), options["out"]
        records = read_files(task, options["files"])
        tools = training_tools()
        records = with_candidates(records, tools.encoders)
        # A model for shipping stands alone, whatever happens to be active here.
        baseline = None if out else tools.models.get(task.name)
        recipe = options["recipe"] or default_recipe(task, baseline, len(records))
        terms = dict.fromkeys((record.data_set for record in records), options["terms"])
        self.note(f"Training {task.name} on {len(records):,} records, by the recipe {recipe}.")
        with progress_bar() as progress:
            trained = train_candidate(
                task,
                records,
                tools,
                recipe,
                ablate=options["ablate"],
                terms=terms,
                progress=progress,
            )
            content = write_model(trained.model)
            version = versions.store(content, ModelVersion.Source.TRAINED, None)
            if report := trained.model.card.report:
                self.note(report_text(report, task.name))
            if baseline:
                benchmark = comparisons.Benchmark(task, baseline, records, tools, progress)
                result = benchmark.against_held_out(trained)
                comparisons.keep(result, version.pk, baseline.id, [], None)
                self.note(comparison_text(result))
        self.stdout.write(version.pk)
        if out:
            versions.write_file(out, content)
        if options["promote"]:
            promote(version, None, options["reason"] or "Promoted by `train --promote`.")
