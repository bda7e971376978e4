from contextlib import closing

import pytest

from tests.checks import scripted
from tests.invented_web import InventedWeb
from verification.checks.intake.submissions import Submission, submit
from verification.checks.models import Check
from verification.checks.run.page_reader import close_reader
from verification.checks.run.runner import run_check


@pytest.fixture(autouse=True)
def provider(monkeypatch, settings):
    """Puts the scripted engine in place, and gives its one outside provider."""
    settings.PROVIDERS, settings.ALLOW_NETWORKS = ["library", "searxng"], ["127.0.0.0/8"]
    provider = scripted.Web()
    for name, stand_in in {
        "checks.run.articles.pick_claims": scripted.pick_claims,
        "checks.run.core_claims.core_claim": lambda text, language, tools: text,
        "engine.pipeline._first_queries": scripted.first_queries,
        "engine.pipeline.weigh": scripted.weigh,
        "checks.run.page_flags.flag_article": scripted.flag_article,
        "checks.run.replay.flag_article": scripted.flag_article,
        "checks.run.replay.tools_for": lambda versions: scripted.TOOLS,
        "checks.run.replay.weigh": scripted.weigh,
        "checks.run.runner.active_versions": lambda: {"verdict": "first"},
        "registry.active.outdated": lambda versions: [],
        "checks.run.replay.outdated": lambda versions: [],
        "checks.run.runner.thresholds": dict,
        "checks.run.runner.tools_for": lambda versions: scripted.TOOLS,
        "accounts.outside_providers.outside_providers": lambda names: [provider for _ in names],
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
