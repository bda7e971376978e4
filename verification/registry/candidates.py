"""Train a candidate: from a recipe, or by building on the active model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from verification.engine.encoders.inference import Encoders
from verification.engine.encoders.store import output_cache_path
from verification.engine.learning import training
from verification.engine.learning.adaptation import ADAPT, adapt, can_adapt
from verification.engine.learning.model import Model
from verification.engine.learning.records import Case, Record
from verification.engine.learning.task import TrainingError
from verification.engine.learning.training import AnyTask, Progress
from verification.engine.tools import Tools
from verification.registry.active import active_versions, tools_for
from verification.registry.credits import public_credit
from verification.registry.seen import having_seen, named_by_content


@dataclass(frozen=True)
class Trained:
    model: Model
    held_out: Sequence[Case]  # its cross-validated answers
    before: Sequence[Case] = ()  # the active model's to the same records, if they came for free


def training_tools() -> Tools:
    """The active models, with encoders that keep their outputs on disk. Never for checks."""
    return tools_for(active_versions(), Encoders(output_cache_path()))


def default_recipe(task: AnyTask, active: Model | None, records: int) -> str:
    """Build on the active model, unless there is as much data as it was trained on."""
    if active and can_adapt(active) and not 0 < active.card.records <= records:
        return ADAPT
    return task.default_recipe


def train_candidate(
    task: AnyTask,
    records: Sequence[Record],
    tools: Tools,
    recipe: str,
    *,
    ablate: bool,
    terms: Mapping[str, str],
    progress: Progress,
) -> Trained:
    credits = {
        name: terms.get(name) or public_credit(r for r in records if r.data_set == name)
        for name in {record.data_set for record in records}
    }
    if recipe != ADAPT:
        model, cases = training.train(
            task, records, tools, recipe, ablate=ablate, terms=credits, progress=progress
        )
        return Trained(having_seen(model, records), cases)
    if not (base := tools.models.get(task.name)):
        raise TrainingError(f"The task {task.name} has no active model to build on.")
    # Only now, or the web server and every command about models would import SciPy.
    from verification.registry.recalibration import recalibrate

    records = named_by_content(records)
    found = adapt(
        task, base, records, tools, terms=credits, progress=progress, recalibrate=recalibrate
    )
    return Trained(having_seen(found.model, records), found.after, found.before)
