"""Export a model, and take in one from elsewhere. A file is data: nothing in it is ever run."""

import numpy as np
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import record
from verification.engine.encoders.store import EncoderError
from verification.engine.flags.thresholds import DEFAULT_THRESHOLD, operating_points
from verification.engine.learning.files import ModelFileError, check_graphs, read_model
from verification.engine.learning.heads import LinearHead
from verification.engine.learning.model import ADJUSTMENT, Model
from verification.engine.learning.training import predict
from verification.engine.tasks import TASK_NAMES, get_task
from verification.registry import versions
from verification.registry.active import active_tools
from verification.registry.models import ModelVersion
from verification.registry.samples import FILLED_IN, SAMPLES
from verification.registry.versions import RegistryError

MAX_CARD_CHARACTERS = 1_000_000


def export(version: ModelVersion, actor: User | None) -> bytes:
    content = versions.content_of(version.pk)
    record("model.exported", actor=actor, facts={"task": version.task, "model": version.pk})
    return content


def inspect(content: bytes) -> Model:
    """Everything that can be told without running the model. Raises RegistryError."""
    try:
        model = read_model(content)
        check_graphs(model)
    except ModelFileError as error:
        raise RegistryError(str(error)) from error
    card = model.card
    task = get_task(card.task) if card.task in TASK_NAMES else None
    if not task or card.feature_version > task.feature_version or card.recipe not in task.recipes:
        raise RegistryError(
            _("This model was made by another release of Factcheck Desk. Train it again here.")
        )
    weights = [head.weights for head in model.heads.values() if isinstance(head, LinearHead)]
    weights.append(model.arrays.get(ADJUSTMENT, np.zeros(0)))
    sound = all(array.dtype.kind == "f" and np.isfinite(array).all() for array in weights)
    if not sound or len(card.model_dump_json(exclude={"settings"})) > MAX_CARD_CHARACTERS:
        raise _does_not_work()
    return model


def try_out(model: Model) -> None:
    """Have it answer a sample, since a whole file may still hold a model that breaks checks."""
    task, tools = get_task(model.card.task), active_tools()
    if not task.fits(model.card):
        return  # an earlier release's: it is kept with its card, and is never run
    sample = task.record_type.model_validate({**SAMPLES[task.name], **FILLED_IN})
    try:
        (answers,) = predict(task, model, [sample], tools)
        operating_points(model, DEFAULT_THRESHOLD)
    except EncoderError:
        raise
    except Exception as error:  # a wrong shape or a missing part fails in any library's words
        raise _does_not_work() from error
    if not all(0 <= answer.score <= 1 for answer in answers):
        raise _does_not_work()


def _does_not_work() -> RegistryError:
    return RegistryError(_("The parts of this model file do not fit together. Export it again."))
