from contextlib import closing
from functools import cache

import pytest
from django.core.files.storage import InMemoryStorage
from django.forms import model_to_dict

from tests.checks import stand_ins
from tests.invented_web import InventedWeb
from verification.audit.integrity import verify_trail
from verification.checks.intake.submissions import Submission, submit
from verification.checks.models import Check
from verification.checks.run.page_reader import close_reader
from verification.checks.run.runner import run_check
from verification.library.models import SiteRating
from verification.registry import versions
from verification.registry.models import Activation, ModelVersion

MODEL_FILES = InMemoryStorage()


@cache
def row_of(path):
    saved = versions.save_file(path.read_bytes())
    return model_to_dict(versions.register(saved, "shipped", None))


def install_quickly(path):
    """Each test's empty database needs the shipped models. tests/registry tests the real way."""
    [version] = ModelVersion.objects.bulk_create(
        [ModelVersion(**row_of(path))], ignore_conflicts=True
    )
    Activation.objects.bulk_create([Activation(task=version.task, version=version, kind="shipped")])


@pytest.fixture(autouse=True)
def provider(monkeypatch, settings):
    """Runs the real engine over stand-in encoders, and gives its one outside provider."""
    settings.PROVIDERS, settings.ALLOW_NETWORKS = ["library", "searxng"], ["127.0.0.0/8"]
    provider = stand_ins.Web()
    for name, stand_in in {
        "registry.active._encoders": stand_ins.WordEncoders(),
        "accounts.outside_providers.outside_providers": lambda names: [provider for _ in names],
        "registry.active._install": install_quickly,
        "registry.versions.default_storage": MODEL_FILES,
    }.items():
        monkeypatch.setattr(f"verification.{name}", stand_in)
    return provider


@pytest.fixture(scope="package")
def web():
    with closing(InventedWeb()) as web:
        yield web
    close_reader()


@pytest.fixture
def work(db):
    """`work()` does what the worker would, until nothing is left."""

    def work():
        while check := Check.objects.filter(status="queued").exclude(due_at=None).last():
            run_check(check.pk)

    return work


@pytest.fixture
def checked(journalist, work):
    """`checked(text, **options)` is a finished check by the journalist."""

    def checked(text=stand_ins.CLAIM, **options):
        check = submit(Submission(text, **{"language": "en", **options}), journalist)
        work()
        check.refresh_from_db()
        return check

    return checked


@pytest.fixture
def reliable(editor):
    """`reliable(site, text)` is a search result from a site that an editor has rated highly."""

    def reliable(site, text):
        SiteRating.objects.create(site=f"{site}.example", quality=0.9, by=editor)
        return stand_ins.hit(site, text)

    return reliable


@pytest.fixture
def erase(admin, api_of, django_capture_on_commit_callbacks):
    def erase(page, **body):
        url = f"/api/checks/{page.in_check_id}/pages/{page.pk}/erase"
        with django_capture_on_commit_callbacks(execute=True):
            reply = api_of(admin).post(url, {"reason": "Order", **body}, "application/json")
        assert reply.status_code == 200
        assert not verify_trail().faults
        return reply.json()

    return erase


@pytest.fixture
def browser(client_of, journalist):
    return client_of(journalist)
