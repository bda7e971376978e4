"""The proxy is a loopback server, and no name is looked up."""

import os
import socket
import ssl
import threading
from base64 import b64encode
from contextlib import suppress
from select import select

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


def relay(one, other):
    with suppress(OSError, ValueError), other:
        while data := (source := select([one, other], [], [])[0][0]).recv(65536):
            (other if source is one else one).sendall(data)


def test_a_page_is_fetched_through_the_proxy(proxy):
    proxy.serve("/a", PAGE)
    assert fetch(Client(), "http://news.example.org/a?b", LIMITS).body == PAGE
    [asked] = proxy.requests
    assert asked.path == "http://news.example.org/a?b"
    assert asked.headers["Proxy-Authorization"] == LOGIN


@pytest.mark.parametrize("kind", ["http", "https"])
def test_https_is_tunnelled_and_the_site_never_sees_the_login(proxy, kind, tmp_path, monkeypatch):
    pem, serving = certificate(tmp_path, "news.example.org,IP:127.0.0.1")
    tunnels = []
    if kind == "https":
        monkeypatch.setenv("HTTPS_PROXY", os.environ["HTTPS_PROXY"].replace("http", kind))
        accept = proxy.get_request
        proxy.get_request = lambda: (serving.wrap_socket(accept()[0], server_side=True), None)

    def tunnel(request):
        tunnels.append((request.path, request.headers["Proxy-Authorization"]))
        request.reply()
        near, far = socket.socketpair()
        threading.Thread(target=relay, args=[request.connection, near], daemon=True).start()
        with serving.wrap_socket(far, server_side=True) as secure:
            Handler(secure, request.client_address, proxy)
            secure.recv(1)  # until the desk hangs up

    monkeypatch.setattr(Handler, "do_CONNECT", tunnel, raising=False)
    monkeypatch.setattr(outbound, "_tls", lambda: ssl.create_default_context(cafile=pem))
    proxy.serve("/a", PAGE, Content_Length=str(len(PAGE)))
    assert fetch(Client(), "https://news.example.org/a", LIMITS).body == PAGE
    assert tunnels == [("news.example.org:443", LOGIN)]
    assert "Proxy-Authorization" not in proxy.requests[0].headers


@pytest.mark.parametrize("kind", ["socks5", "socks5h"])
def test_a_socks_proxy_gets_the_login_and_the_name(proxy, kind, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", os.environ["HTTP_PROXY"].replace("http", kind))
    heard = []

    def greet(connection, address):
        for reply in (b"\5\2", b"\1\0", b"\5\0\0\1" + bytes(6)):
            heard.append(connection.recv(100))
            connection.sendall(reply)
        Handler(connection, address, proxy)

    proxy.finish_request = greet
    proxy.serve("/a", PAGE)
    assert refusal("http://inside.example.org/", Client()) is PageStatus.PRIVATE_ADDRESS
    assert fetch(Client(), "http://news.example.org/a", LIMITS).body == PAGE
    assert heard[1:] == [b"\1\4desk\4p@ss", b"\5\1\0\3\20news.example.org\0P"]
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
    proxy.finish_request = lambda connection, address: connection.sendall(b"\5\xff")
    for kind in ("socks5", "https", "gopher"):
        monkeypatch.setenv("HTTP_PROXY", proxy.url.replace("http", kind))
        assert refusal(url) is PageStatus.UNREACHABLE
    assert not site.requests
