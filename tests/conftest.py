import gc
import ipaddress
import socket
from dataclasses import replace
from importlib import import_module
from types import SimpleNamespace
from uuid import UUID

import pytest
from django.db.backends.sqlite3.base import DatabaseOperations
from django.test import Client
from django.utils import translation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from tests.installation import POSTGRESQL_URL
from verification.accounts.models import Role, User
from verification.accounts.tokens import issue_token
from verification.engine.memory import share_freed_memory
from verification.engine.tools import shipped_tools
from verification.registry.active import tools_for

PASSWORD = "an invented passphrase"

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
hypothesis_settings.load_profile("seeded")


def is_loopback(host):
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


@pytest.fixture(scope="session", autouse=True)
def loopback_only():
    """No test reaches beyond this machine, or asks a name server."""
    connect, getaddrinfo = socket.socket.connect, socket.getaddrinfo

    def guarded_connect(self, address):
        if self.family != socket.AF_UNIX and not is_loopback(address[0]):
            raise ConnectionRefusedError(f"tests use loopback only, not {address[0]}")
        return connect(self, address)

    def guarded_getaddrinfo(host, port, family=0, type=0, proto=0, flags=0):
        if host != "localhost":
            flags |= socket.AI_NUMERICHOST
        return getaddrinfo(host, port, family, type, proto, flags)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket.socket, "connect", guarded_connect)
        patch.setattr(socket, "getaddrinfo", guarded_getaddrinfo)
        yield


def uses_database(test):
    return {"db", "transactional_db"} & {*test.fixturenames} or test.get_closest_marker("django_db")


@pytest.fixture(autouse=True)
def default_language():
    """A request leaves its language active in the thread, where the next test would meet it."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def empty_storage(request):
    """Files go when the rows that name them go: after each test that uses the database."""
    if uses_database(request.node):
        folder = request.getfixturevalue("tmp_path_factory").mktemp("files")
        request.getfixturevalue("settings").MEDIA_ROOT = folder


@pytest.fixture(scope="session")
def tools():
    """The shipped models, on the same encoders as checks use, so that the suite loads them once."""
    return replace(shipped_tools(), encoders=tools_for({}).encoders)


@pytest.fixture
def notified(monkeypatch):
    """The ids that workers were sent, in order."""
    ids = []
    broker = SimpleNamespace(send_task=lambda task, sent, **options: ids.extend(map(UUID, sent)))
    monkeypatch.setattr("verification.jobs.broker.current_app", broker)
    return ids


@pytest.fixture
def journalist(db):
    return User.objects.create_user("journalist", PASSWORD)


@pytest.fixture
def colleague(db):
    """A second journalist, who must not see the first one's drafts."""
    return User.objects.create_user("colleague", PASSWORD)


@pytest.fixture
def editor(db):
    return User.objects.create_user("editor", PASSWORD, Role.EDITOR)


@pytest.fixture
def admin(db):
    return User.objects.create_user("admin", PASSWORD, Role.ADMIN)


@pytest.fixture
def client_of():
    """`client_of(editor)` is a test client signed in as that user."""

    def sign_in(user):
        client = Client()
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        return client

    return sign_in


@pytest.fixture
def api_of():
    """`api_of(editor)` is a test client that sends that user's token."""
    return lambda user: Client(headers={"Authorization": f"Bearer {issue_token(user, 'tests')}"})


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Django empties SQLite between transactional tests with DELETE, which the trail refuses."""
    append_only = import_module("verification.audit.migrations.0002_append_only")
    flush = DatabaseOperations.sql_flush

    def flush_past_the_trigger(self, *args, **kwargs):
        restore = append_only.STATEMENTS["sqlite"][1]
        return ["DROP TRIGGER audit_entry_no_delete", *flush(self, *args, **kwargs), restore]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DatabaseOperations, "sql_flush", flush_past_the_trigger)
        yield


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips", action="store_true", help="a skipped browser or service test fails"
    )


def pytest_configure(config):
    share_freed_memory()  # as every command does
    config.addinivalue_line("markers", "database: uses the database; it is set automatically")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """Processes take a file at a time, the longest first, so that they finish together."""
    for item in items:
        in_browser = item.path.parent.name == "browser"  # these share one running desk
        if in_browser or uses_database(item):
            item.add_marker("database")
        if hasattr(config, "workerinput"):
            group = "browser" if in_browser else f"{item.path.parent.name}-{item.path.stem}"
            item.add_marker(pytest.mark.xdist_group(group))
    yield
    items.sort(key=lambda item: [name not in item.keywords for name in ("browser", "survival")])
    gc.freeze()  # all that is imported by now lives to the end


def pytest_make_parametrize_id(val, argname):
    """Every process must give a test the same name, and a zipped file holds the time."""
    return argname if isinstance(val, bytes) else None


def pytest_runtest_setup(item):
    if item.get_closest_marker("services") and not POSTGRESQL_URL:
        pytest.skip("FACTCHECK_TEST_DATABASE_URL names no PostgreSQL")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    needed = any(item.get_closest_marker(name) for name in ("browser", "services", "slow"))
    if report.skipped and needed and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"It may not be skipped: {report.longrepr}"
    return report
