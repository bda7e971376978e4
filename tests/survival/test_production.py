"""gunicorn behind a TLS proxy, and a worker that shares no disk with it."""

from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.installation import Installation, wait_for
from tests.survival.conftest import Script

pytestmark = [pytest.mark.slow, pytest.mark.services]
SETTINGS = {"URL": "https://desk.example.org", "SECRET_KEY": "one key that all the machines share"}


@pytest.fixture
def desk(tmp_path, web):
    with Installation(tmp_path, web, on_services=True, LOG_LEVEL="info", **SETTINGS) as desk:
        desk.start_gunicorn()
        yield desk


def as_proxy(desk, path, host="desk.example.org", scheme="https"):
    with closing(HTTPConnection("127.0.0.1", desk.port, timeout=90)) as connection:
        connection.request("GET", path, headers={"Host": host, "X-Forwarded-Proto": scheme})
        return connection.getresponse()


def test_only_the_public_address_is_served_and_only_over_tls(desk):
    page = as_proxy(desk, "/accounts/login/")
    assert "Secure" in page.getheader("Set-Cookie")
    assert page.getheader("Strict-Transport-Security")
    assert as_proxy(desk, "/static/icon.svg").status == 200
    assert as_proxy(desk, "/", scheme="http").getheader("Location") == "https://desk.example.org/"
    assert as_proxy(desk, "/", host="elsewhere.example.org").status == 400


def test_a_worker_on_another_machine(desk, tmp_path):
    script, elsewhere = Script(desk), tmp_path / "another machine"
    assert not desk.is_healthy()
    desk.start("worker", HOME=elsewhere)
    wait_for(desk.is_healthy)
    result = script.finish(script.submit())
    assert result["claims"][0]["pages"][0]["passages"]
    desk.run("audit", "replay", result["id"])
    assert not [path for home in (desk.home, elsewhere) for path in home.rglob("*")]
    assert '"view": "api:create_check"' in desk.output
    assert not any(word in desk.output for word in ("Orrin", script.token, SETTINGS["SECRET_KEY"]))

    stranger = desk.run("worker", check=False, HOME=elsewhere, SECRET_KEY="")
    assert "another secret key" in stranger.stderr
