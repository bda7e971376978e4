import gzip
import io
import ssl
import subprocess
import time
import tracemalloc
import zlib

import brotli
import pytest

from tests.retrieval.conftest import Site
from tests.retrieval.invented import article
from verification.engine.retrieval import outbound
from verification.engine.retrieval.addresses import parse_networks
from verification.engine.retrieval.fetch import fetch
from verification.engine.retrieval.outbound import MEGABYTE, Client, Limits
from verification.engine.retrieval.results import PageStatus, Unreadable

CLIENT = Client(parse_networks(["127.0.0.1/32", "::1/128"]))
LIMITS = Limits(seconds=20, size=MEGABYTE)
PAGE = article().encode()


def refusal(url, client=CLIENT, limits=LIMITS):
    with pytest.raises(Unreadable) as error:
        fetch(client, url, limits)
    return error.value.status


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "localhost", "127.1", "2130706433", "[::ffff:7f00:1]"]
)
def test_a_private_address_is_never_contacted_unless_allowed(site, host):
    url = site.serve("/", PAGE).replace("127.0.0.1", host)
    assert refusal(url, Client()) is PageStatus.PRIVATE_ADDRESS
    assert not site.requests


def test_every_redirect_is_checked_again(site, monkeypatch):
    answers = iter([True, False])
    monkeypatch.setattr(outbound, "is_permitted", lambda *_: next(answers))
    url = site.serve("/", status=302, Location=site.serve("/inside", PAGE))
    assert refusal(url) is PageStatus.PRIVATE_ADDRESS
    assert len(site.requests) == 1


def test_only_http_is_fetched(site, tmp_path):
    file = (tmp_path / "page.html").as_uri()
    assert refusal(file) is PageStatus.BAD_URL
    assert refusal(site.serve("/", status=302, Location=file)) is PageStatus.BAD_URL
    assert refusal("http://[") is PageStatus.BAD_URL


def test_a_redirect_to_a_non_latin_path_is_followed(site):
    site.serve("/خبر", PAGE)
    url = site.serve("/", status=301, Location="/خبر".encode().decode("latin-1"))
    download = fetch(CLIENT, url, LIMITS)
    assert (download.url, download.body) == (f"{site.url}/خبر", PAGE)


def test_a_redirect_loop_ends(site):
    assert refusal(site.serve("/", status=302, Location="/")) is PageStatus.REDIRECT_LOOP


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        ({"status": 404}, PageStatus.NOT_FOUND),
        ({"status": 401}, PageStatus.LOGIN_WALL),
        ({"status": 429}, PageStatus.REFUSED),
        ({"status": 403, "cf_mitigated": "challenge"}, PageStatus.BOT_CHALLENGE),
        ({"status": 503}, PageStatus.SERVER_ERROR),
        ({"Content_Type": "video/mp4"}, PageStatus.NOT_A_DOCUMENT),
        ({"Content_Length": str(50 * MEGABYTE)}, PageStatus.TOO_LARGE),
        ({"Content_Length": "90000"}, PageStatus.UNREACHABLE),  # cut off half way
        ({"Content_Encoding": "gzip"}, PageStatus.UNREADABLE),
    ],
)
def test_each_failure_has_its_reason(site, reply, status):
    assert refusal(site.serve("/", PAGE, **reply)) is status


def test_links_that_need_a_browser_are_refused_without_a_request(monkeypatch):
    monkeypatch.delattr(Client, "get")
    assert refusal("https://www.facebook.com/story.php?id=1") is PageStatus.LOGIN_WALL
    assert refusal("https://news.google.com/rss/articles/CBMi") is PageStatus.OPAQUE_LINK


PACKERS = [
    ("gzip", lambda body: gzip.compress(body, 1)),
    ("deflate", lambda body: zlib.compress(body, 1)),
    ("deflate", lambda body: zlib.compress(body, 1, wbits=-15)),
    ("br", lambda body: brotli.compress(body, quality=1)),
    ("gzip, gzip", lambda body: gzip.compress(gzip.compress(body, 1))),
]


@pytest.mark.parametrize(("encoding", "pack"), PACKERS)
def test_compressed_pages_are_unpacked_and_bombs_are_not(site, encoding, pack):
    url = site.serve("/", pack(PAGE), Content_Encoding=encoding)
    assert fetch(CLIENT, url, LIMITS).body == PAGE
    bomb = site.serve("/bomb", pack(PAGE + b" " * 30 * MEGABYTE), Content_Encoding=encoding)
    tracemalloc.start()
    try:
        assert refusal(bomb) is PageStatus.TOO_LARGE
        assert tracemalloc.get_traced_memory()[1] < 5 * MEGABYTE
    finally:
        tracemalloc.stop()


def endless(start, piece, pause=0.0):
    def answer(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n" + start)
        while True:
            request.wfile.write(piece)
            time.sleep(pause)

    return answer


def test_an_endless_body_is_cut_off_and_a_zip_is_not_downloaded(site):
    assert refusal(site.route("/", endless(b"\r\n", PAGE))) is PageStatus.TOO_LARGE
    zipped = site.route("/zip", endless(b"\r\nPK\x03\x04", PAGE))
    assert refusal(zipped) is PageStatus.NOT_A_DOCUMENT


@pytest.mark.parametrize("start", [b"X-Slow: ", b"\r\n" + PAGE], ids=["headers", "body"])
def test_a_dripping_reply_ends_at_the_deadline(site, start):
    url = site.route("/", endless(start, b"a", pause=0.02))
    assert refusal(url, limits=Limits(0.3, MEGABYTE)) is PageStatus.TIMED_OUT


def certificate(tmp_path, host):
    pem = tmp_path / "site.pem"
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=t"
    names = ["-addext", f"subjectAltName=DNS:{host}", "-keyout", pem, "-out", pem]
    subprocess.run([*command.split(), *names], check=True, capture_output=True)
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(pem)
    return pem, serving


def test_tls_is_verified_against_the_host_name(tmp_path, monkeypatch):
    pem, serving = certificate(tmp_path, "localhost")
    secure = Site()
    secure.socket = serving.wrap_socket(secure.socket, server_side=True)
    with secure:
        by_address = secure.serve("/", PAGE, Content_Length=str(len(PAGE))).replace("http", "https")
        by_name = by_address.replace("127.0.0.1", "localhost")
        assert refusal(by_name) is PageStatus.UNREACHABLE
        monkeypatch.setattr(outbound, "_tls", lambda: ssl.create_default_context(cafile=pem))
        assert fetch(CLIENT, by_name, LIMITS).body == PAGE
        assert refusal(by_address) is PageStatus.UNREACHABLE
        secure.route("/slow", endless(b"\r\n", b"a", pause=0.02))
        assert refusal(f"{by_name}slow", limits=Limits(0.3, MEGABYTE)) is PageStatus.TIMED_OUT


def test_a_file_of_any_kind_is_streamed_with_progress(site):
    body, into, sizes = b"PK\x03\x04" * 100_000, io.BytesIO(), []
    CLIENT.download(site.serve("/list.zip", body), into, LIMITS, sizes.append)
    assert into.getvalue() == body
    assert sizes[0] < sizes[-1] == len(body)


def test_cookies_last_along_one_chain_and_no_longer(site):
    def story(request):
        if request.headers["Cookie"] == "seen=1; agreed=1":
            request.reply(PAGE)
        else:
            request.reply(status=302, Location="/ask", Set_Cookie="seen=1")

    site.serve("/ask", '<meta http-equiv="refresh" content="0;url=/story">', Set_Cookie="agreed=1")
    for _ in range(2):
        assert fetch(CLIENT, site.route("/story", story), LIMITS).body == PAGE
    assert len(site.requests) == 6


def test_a_cookie_stays_with_its_host(site):
    elsewhere = site.serve("/b", PAGE).replace("127.0.0.1", "localhost")
    fetch(CLIENT, site.serve("/a", status=302, Location=elsewhere, Set_Cookie="a=1"), LIMITS)
    assert "Cookie" not in site.requests[1].headers


@pytest.mark.parametrize("content", ["300;url=/other", "5", "0;url=/", "0;url=javascript:go()"])
def test_a_page_that_only_refreshes_itself_or_later_is_read(site, content):
    body = article(head=f'<meta http-equiv="refresh" content="{content}">').encode()
    assert fetch(CLIENT, site.serve("/", body), LIMITS).body == body


def test_a_loop_of_refreshes_ends(site):
    site.serve("/b", '<meta http-equiv="refresh" content="0;url=/a">')
    url = site.serve("/a", '<meta http-equiv="refresh" content="0;url=/b">')
    assert refusal(url) is PageStatus.REDIRECT_LOOP
