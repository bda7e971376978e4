"""Keep model files in storage, and load them again."""

import hashlib
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext as _

from verification.accounts.models import User
from verification.audit.trail import record
from verification.engine.learning.files import read_model
from verification.engine.learning.model import Card, Model
from verification.registry.models import ModelVersion


class RegistryError(Exception):
    """A request that cannot be met. The message gives the cause and the remedy."""


class SavedFile(NamedTuple):
    id: str
    card: Card
    size: int


def file_name(model_id: str) -> str:
    return f"models/{model_id}.model"


def store(content: bytes, source: str, actor: User | None) -> ModelVersion:
    return register(save_file(content), source, actor)


def save_file(content: bytes) -> SavedFile:
    """The file comes first, so that no row ever names a file that is not there."""
    model = read_model(content)
    default_storage.save(file_name(model.id), ContentFile(content))
    return SavedFile(model.id, model.card, len(content))


@transaction.atomic
def register(saved: SavedFile, source: str, actor: User | None) -> ModelVersion:
    """A model that the desk already has stays as it was."""
    card = saved.card
    version, created = ModelVersion.objects.get_or_create(
        pk=saved.id,
        defaults={
            "task": card.task,
            "source": source,
            "feature_version": card.feature_version,
            "size": saved.size,
            "card_json": card.model_dump_json(exclude={"settings"}),
            "created_by": actor,
        },
    )
    if created and source != ModelVersion.Source.SHIPPED:
        facts = {"task": card.task, "model": saved.id, "recipe": card.recipe}
        record(f"model.{source}", actor=actor, facts=facts)
    return version


def content_of(model_id: str) -> bytes:
    try:
        with default_storage.open(file_name(model_id)) as file:
            content: bytes = file.read()
    except FileNotFoundError:
        content = b""
    if hashlib.sha256(content).hexdigest() != model_id:
        raise RegistryError(
            _("The file of model %(id)s is missing or damaged. Import it again, or roll back.")
            % {"id": model_id}
        )
    return content


@lru_cache(maxsize=24)
def load(model_id: str) -> Model:
    """An id is the hash of a file, so a loaded model never goes stale."""
    return read_model(content_of(model_id))


def find(typed: str, task: str | None = None) -> ModelVersion:
    """The model whose id starts as typed."""
    start = typed.strip().lower()
    versions = ModelVersion.objects.filter(pk__startswith=start)
    found = list(versions[:2]) if re.fullmatch("[0-9a-f]{6,64}", start) else []
    if len(found) != 1:
        raise RegistryError(f"No one model has the id {typed}. `factcheck models list` has them.")
    if task and found[0].task != task:
        raise RegistryError(f"The model {typed} is for {found[0].task}, not for {task}.")
    return found[0]


def write_file(path: Path, content: bytes) -> None:
    """By rename, so that a running worker never reads half of a shipped model."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.partial")
    draft.write_bytes(content)
    draft.replace(path)
