import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from verification.console.terminal import ModelCommand, read_file
from verification.engine.flags.thresholds import with_threshold
from verification.engine.learning.training import predict
from verification.engine.tasks import TASK_NAMES, get_task
from verification.jobs.progress_bar import progress_bar
from verification.library.shortlists import with_candidates
from verification.registry import active, versions
from verification.registry.promotion import require_fit


class Command(ModelCommand):
    help = "Print the records of a file as JSON Lines, in order, with the model's answers added."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("task", choices=TASK_NAMES)
        parser.add_argument("file", type=Path, help="JSON Lines or CSV, gzipped or not")
        parser.add_argument("--model", metavar="ID", help="use this model, not the active one")

    def handle(self, *args: Any, **options: Any) -> None:
        task = get_task(options["task"])
        lines = read_file(task, options["file"], labelled=False)
        model_ids = active.active_versions()
        if options["model"]:
            version = versions.find(options["model"], task.name)
            require_fit(version)
            model_ids[task.name] = version.pk
        if task.name not in model_ids:
            raise versions.RegistryError(f"No {task.name} model is active. Train one first.")
        tools = active.tools_for(model_ids)
        records = with_candidates([line.record for line in lines], tools.encoders)
        model = with_threshold(tools.models[task.name], active.thresholds().get(task.name))
        answers = predict(task, model, records, tools)
        # On a terminal the answers show the progress, and a bar would be drawn through them.
        with progress_bar(log_steps=False, hidden=self.stdout.isatty()) as progress:
            for done, (line, answered) in enumerate(zip(lines, answers, strict=True), 1):
                self.stdout.write(json.dumps(task.annotate(line.fields, answered)))
                self.stdout.flush()
                progress("predicting", done, len(lines))
