"""The proxy is a loopback server, and no name is looked up."""

import socket
import ssl
from base64 import b64encode

import pytest

from tests.retrieval.conftest import Handler, Site
from tests.retrieval.test_fetching import CLIENT, LIMITS, PAGE, certificate, refusal
from verification.engine.retrieval import outbound
from verification.engine.retrieval.fetch import fetch
from verification.engine.retrieval.outbound import Client
from verification.engine.retrieval.results import PageStatus

LOGIN = f"Basic {b64encode(b'desk:p@ss').decode()}"


@pytest.fixture
def proxy(monkeypatch):
    def look_up(host, *args, real=socket.getaddrinfo, **options):
        if host not in ("127.0.0.1", "inside.example.org"):
            raise socket.gaierror
        return real("127.0.0.1", *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    with Site() as server:
        for name in ("HTTP_PROXY", "HTTPS_PROXY"):
            monkeypatch.setenv(name, server.url.replace("//", "//desk:p%40ss@"))
        yield server


def test_a_page_is_fetched_through_the_proxy(proxy):
    proxy.serve("/a", PAGE)
    assert fetch(Client(), "http://news.example.org/a?b", LIMITS).body == PAGE
    [asked] = proxy.requests
    assert asked.path == "http://news.example.org/a?b"
    assert asked.headers["Proxy-Authorization"] == LOGIN


def test_https_is_tunnelled_and_the_site_never_sees_the_login(proxy, tmp_path, monkeypatch):
    pem, serving = certificate(tmp_path, "news.example.org")
    tunnels = []

    def tunnel(request):
        tunnels.append((request.path, request.headers["Proxy-Authorization"]))
        request.reply()
        with serving.wrap_socket(request.connection.dup(), server_side=True) as secure:
            Handler(secure, request.client_address, proxy)

    monkeypatch.setattr(Handler, "do_CONNECT", tunnel, raising=False)
    monkeypatch.setattr(outbound, "_tls", lambda: ssl.create_default_context(cafile=pem))
    proxy.serve("/a", PAGE, Content_Length=str(len(PAGE)))
    assert fetch(Client(), "https://news.example.org/a", LIMITS).body == PAGE
    assert tunnels == [("news.example.org:443", LOGIN)]
    assert "Proxy-Authorization" not in proxy.requests[0].headers


@pytest.mark.parametrize("host", ["127.0.0.1", "inside.example.org", "wiki", "files.internal"])
def test_the_proxy_is_never_asked_for_a_private_address(proxy, host):
    assert refusal(f"http://{host}/", Client()) is PageStatus.PRIVATE_ADDRESS
    assert not proxy.requests
    proxy.serve("/out", status=302, Location=f"http://{host}/")
    assert refusal("http://news.example.org/out", Client()) is PageStatus.PRIVATE_ADDRESS
    assert len(proxy.requests) == 1


@pytest.mark.parametrize("exempt", ["127.0.0.1", "*", "a.example, 127.0.0.0/8"])
def test_no_proxy_is_honoured(proxy, site, monkeypatch, exempt):
    monkeypatch.setenv("NO_PROXY", exempt)
    assert fetch(CLIENT, site.serve("/", PAGE), LIMITS).body == PAGE
    assert not proxy.requests


def test_a_proxy_that_refuses_or_cannot_be_used_is_not_gone_round(proxy, site, monkeypatch):
    url = site.serve("/", PAGE)
    proxy.serve("/", status=407)
    assert refusal(url) is PageStatus.UNREACHABLE
    assert refusal(url.replace("http", "https")) is PageStatus.UNREACHABLE
    monkeypatch.setenv("HTTP_PROXY", proxy.url.replace("http", "socks5"))
    assert refusal(url) is PageStatus.UNREACHABLE
    assert not site.requests
