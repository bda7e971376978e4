from contextlib import closing

import pytest

from tests.checks import scripted
from tests.invented_web import InventedWeb
from verification.checks.models import Check
from verification.checks.reading import close_reader
from verification.checks.running import run_check
from verification.checks.submitting import Submission, submit


@pytest.fixture(autouse=True)
def provider(monkeypatch, settings):
    """Puts the scripted engine in place, and gives its one outside provider."""
    settings.PROVIDERS, settings.ALLOW_NETWORKS = ["library", "searxng"], ["127.0.0.0/8"]
    provider = scripted.Web()
    for name, stand_in in {
        "checks.articles.pick_claims": scripted.pick_claims,
        "checks.deciding.check_claim": scripted.check_claim,
        "checks.deciding.weigh": scripted.weigh,
        "checks.flagging.flag_article": scripted.flag_article,
        "checks.replay.flag_article": scripted.flag_article,
        "checks.replay.tools_for": lambda versions: scripted.TOOLS,
        "checks.replay.weigh": scripted.weigh,
        "checks.running.active_versions": lambda: {"verdict": "first"},
        "checks.running.thresholds": dict,
        "checks.running.tools_for": lambda versions: scripted.TOOLS,
        "registry.providers.outside_providers": lambda names: [provider for _ in names],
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

    def checked(text=scripted.CLAIM, **options):
        check = submit(Submission(text, **{"language": "en", **options}), journalist)
        work()
        check.refresh_from_db()
        return check

    return checked


@pytest.fixture
def browser(client_of, journalist):
    return client_of(journalist)
