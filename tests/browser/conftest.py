"""Chromium against a real `factcheck serve`, with its worker and encoders.

The fixtures last for this package only: Django refuses queries while Playwright's loop runs.
"""

import shutil
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import PASSWORD, is_loopback
from tests.installation import POSTGRESQL_URL, Installation
from tests.invented_web import InventedWeb

ROLES = {
    "journalist": "journalist",
    "colleague": "journalist",
    "editor": "editor",
    "admin": "admin",
}
PATIENCE_MS = 90_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="package")
def browser():
    # The headless shell draws pages with the same engine, and opens one in a third of the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="package")
def web():
    with closing(InventedWeb()) as web:
        yield web


@pytest.fixture(scope="package")
def desk(browser, web, tmp_path_factory):
    """One running desk that all these tests share, with the users of `ROLES`."""
    folder = tmp_path_factory.mktemp("desk")
    with Installation(folder, web, on_services=bool(POSTGRESQL_URL)) as desk:
        desk.add_users(PASSWORD, **ROLES)
        desk.serve()
        yield desk


@pytest.fixture
def new_desk(browser, web, tmp_path):
    """A desk on its very first run."""
    with Installation(tmp_path, web, on_services=bool(POSTGRESQL_URL)) as desk:
        desk.serve()
        yield desk


@pytest.fixture
def new_page(browser):
    """`new_page(**context_options)` is a signed-out page.

    The test fails on a script error, a breach of the CSP, or a request to another host.
    """
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def note_stranger(request):
        if request.url.startswith("http") and not is_loopback(urlsplit(request.url).hostname):
            faults.append(request.url)

    def open_page(**options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", note_breach)
        context.on("request", note_stranger)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="package")
def sessions():
    return {}


@pytest.fixture
def page_of(desk, new_page, sessions):
    """`page_of("editor")` is a page of the shared desk, signed in and at `/`."""

    def sign_in(name, **options):
        page = new_page(base_url=desk.url, storage_state=sessions.get(name), **options)
        page.goto("/")
        if name not in sessions:
            page.fill("[name=username]", name)
            page.fill("[name=password]", PASSWORD)
            page.press("[name=password]", "Enter")
            page.wait_for_url("/")
            sessions[name] = page.context.storage_state()
        return page

    return sign_in
