"""The models in use. Each check asks afresh, so a promotion reaches every worker at once."""

import hashlib
import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from verification.accounts.models import User
from verification.audit.trail import record
from verification.engine import tools
from verification.engine.encoders.inference import Encoders
from verification.engine.tasks import get_task
from verification.registry import versions
from verification.registry.models import Activation, ModelVersion, Threshold

_encoders = Encoders()
_installing = threading.Lock()


def active_versions() -> dict[str, str]:
    """The id of the active model of each task."""
    return {task: now.version_id for task, now in current_activations().items()}


def tools_for(model_ids: Mapping[str, str], encoders: Encoders | None = None) -> tools.Tools:
    """Those models, with the process's one set of encoders, which load when first used."""
    models = {task: versions.load(model_id) for task, model_id in model_ids.items()}
    return tools.Tools(encoders or _encoders, models)


def outdated(model_ids: Mapping[str, str]) -> list[str]:
    """The tasks whose model there was trained on features or encoders that this release lacks."""
    cards = {task: versions.load(model_id).card for task, model_id in model_ids.items()}
    return [task for task, card in cards.items() if not get_task(task).fits(card)]


def runnable(model_ids: Mapping[str, str]) -> dict[str, str]:
    """Those models, with the active one in place of any that is outdated."""
    return {**model_ids, **{task: active_versions()[task] for task in outdated(model_ids)}}


def active_tools() -> tools.Tools:
    return tools_for(active_versions())


def thresholds() -> dict[str, float]:
    """By kind of flag. One that no admin has set is left out, and keeps its default."""
    return dict(Threshold.objects.values_list("kind", "false_alarms"))


def current_activations() -> dict[str, Activation]:
    """By task. Models that this release ships are installed first, if they are new."""
    files = {_digest(p, p.stat().st_mtime_ns): p for p in sorted(tools.SHIPPED.glob("*.model"))}
    installed = ModelVersion.objects.filter(pk__in=files, source=ModelVersion.Source.SHIPPED)
    features = dict(installed.values_list("task", "feature_version"))
    current = {now.task: now for now in _current()}
    due = [
        path
        for path in files.values()
        if path.stem not in current
        or features.get(path.stem) != current[path.stem].version.feature_version
    ]
    for path in due:
        # Another process may install the same file at the same moment.
        with _installing, suppress(IntegrityError):
            _install(path)
    return {now.task: now for now in _current()} if due else current


def activate(
    version: ModelVersion,
    kind: str,
    replacing: Activation | None,
    *,
    returns_to: Activation | None,
    actor: User | None = None,
    reason: str = "",
    facts: Mapping[str, object] | None = None,
) -> Activation:
    """Raises IntegrityError if `replacing` is no longer the current activation."""
    with transaction.atomic():
        if replacing:
            Activation.objects.filter(pk=replacing.pk).update(is_current=False)
        activation = Activation.objects.create(
            task=version.task,
            version=version,
            kind=kind,
            reason=reason,
            returns_to=returns_to,
            created_by=actor,
        )
        before = replacing.version_id if replacing else None
        record(
            f"model.{kind}",
            actor=actor,
            facts={"task": version.task, "model": version.pk, "replaces": before, **(facts or {})},
            payload={"reason": reason} if reason else None,
        )
    return activation


def _current() -> QuerySet[Activation]:
    current = Activation.objects.filter(is_current=True)
    return current.select_related("version").defer("version__card_json").order_by("task")


@lru_cache(maxsize=64)
def _digest(path: Path, modified: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _install(path: Path) -> None:
    """The desk's own model stays active, unless this release's features or encoders differ."""
    saved = versions.save_file(path.read_bytes())
    with transaction.atomic():
        shipped = versions.register(saved, ModelVersion.Source.SHIPPED, None)
        # It may have been trained or imported here before a release shipped it.
        ModelVersion.objects.filter(pk=shipped.pk).update(source=ModelVersion.Source.SHIPPED)
        now = _current().filter(task=shipped.task).first()
        if now is None or (
            now.version != shipped
            and (
                now.version.source == ModelVersion.Source.SHIPPED
                or now.version.feature_version != shipped.feature_version
                or now.version.card.encoders not in ("", shipped.card.encoders)
            )
        ):
            activate(shipped, Activation.Kind.SHIPPED, now, returns_to=now)
