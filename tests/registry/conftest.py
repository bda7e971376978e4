import io
import pkgutil

import pytest
from django.core.management import call_command

from tests.registry import toy
from verification.engine import tasks, tools
from verification.engine.learning.files import write_model
from verification.registry import versions


@pytest.fixture(scope="session")
def base():
    return toy.trained(toy.records(toy.BUDGET, 300), ablate=True)


@pytest.fixture
def ship(db, base, tmp_path, monkeypatch):
    """A release whose one model is `base`, of the toy task. `ship(model)` upgrades it."""

    def resolve(name):
        return toy.ToyTask if toy.TASK in name else pkgutil.resolve_name(name)

    def ship(model):
        versions.write_file(tools.SHIPPED / f"{toy.TASK}.model", write_model(model))

    monkeypatch.setattr(tasks, "resolve_name", resolve)
    monkeypatch.setattr(tools, "SHIPPED", tmp_path / "shipped")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    tasks.get_task.cache_clear()
    ship(base)
    yield ship
    tasks.get_task.cache_clear()


@pytest.fixture
def candidate(ship, base):
    """A stored model that has not been compared."""
    return versions.store(write_model(base.with_settings(variant=1)), "trained", None)


@pytest.fixture
def command(ship):
    def run(*arguments):
        out = io.StringIO()
        call_command(*map(str, arguments), stdout=out, stderr=io.StringIO())
        return out.getvalue()

    return run


@pytest.fixture
def file_of(tmp_path):
    def write(rows, name="invented.jsonl"):
        (tmp_path / name).write_bytes(rows if isinstance(rows, bytes) else toy.as_lines(rows))
        return tmp_path / name

    return write
