"""All outbound HTTP: the address rule, the limits and the errors.

Each request has a socket of its own, connected to the very address that was checked, so neither
a redirect nor a second DNS answer can lead indoors. A timer shuts that socket at the deadline,
which also ends a reply whose headers or body drip in.

Behind a proxy the address is checked all the same, but it is the proxy that connects.
"""

import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.client import HTTPException
from http.cookiejar import CookieJar
from typing import BinaryIO, cast
from urllib.parse import urljoin
from urllib.request import Request

import certifi
import urllib3
from urllib3.connection import HTTPConnection
from urllib3.exceptions import DecodeError, HTTPError, LocationParseError
from urllib3.util import Url, parse_url
from urllib3.util.ssltransport import SSLTransport

from verification.engine.retrieval.addresses import Network, is_permitted, parse_networks
from verification.engine.retrieval.proxies import (
    SOCKS,
    endpoint,
    open_tunnel,
    proxy_for,
    proxy_login,
    through_socks,
)
from verification.engine.retrieval.results import PageStatus, Unreadable
from verification.engine.retrieval.urls import has_public_name

MEGABYTE = 1024 * 1024
ANY_NETWORK = parse_networks(["0.0.0.0/0", "::/0"])  # only for a URL that an admin configured
_CHUNK = 128 * 1024
_CONNECT_SECONDS = 4.0  # for each address of a host, so that a dead one leaves time for the next
_SILENCE_SECONDS = 60.0
_REDIRECTS = frozenset({301, 302, 303, 307, 308})


@dataclass(frozen=True)
class Limits:
    seconds: float  # for everything: connecting, redirects and the body
    size: int  # bytes, after decompression
    redirects: int = 8


@dataclass(frozen=True)
class Reply:
    url: str  # after redirects
    status: int
    headers: Mapping[str, str]
    chunks: Iterator[bytes]  # decompressed, and within the limits

    def raise_for_status(self) -> None:
        if self.status in (404, 410):
            raise Unreadable(PageStatus.NOT_FOUND)
        if self.status >= 500:
            raise Unreadable(PageStatus.SERVER_ERROR)
        if self.status not in (200, 203):
            raise Unreadable(PageStatus.REFUSED)


@dataclass(frozen=True)
class Client:
    """Who asks, and which private networks they may reach. Every failure is an `Unreadable`."""

    allowed: Sequence[Network] = ()
    contact: str = ""

    @contextmanager
    def get(
        self,
        url: str,
        limits: Limits,
        headers: Mapping[str, str] | None = None,
        cookies: CookieJar | None = None,
    ) -> Iterator[Reply]:
        """Open a URL. With no redirects allowed, a redirect is handed back as the reply.

        Cookies last along its redirects, and longer only if the caller brings the jar.
        """
        cookies = CookieJar() if cookies is None else cookies
        deadline = time.monotonic() + limits.seconds
        sent = {**self._headers(), **(headers or {})}
        for _ in range(limits.redirects + 1):
            with ExitStack() as cleanup:
                with _errors(deadline):
                    parts = _parse(url)
                    asked = Request(parts._replace(auth=None).url)
                    cookies.add_cookie_header(asked)
                    response = self._request(
                        parts, sent | dict(asked.header_items()), deadline, cleanup
                    )
                    cookies.extract_cookies(response, asked)  # type: ignore[arg-type]
                location = response.headers.get("Location")
                if not (limits.redirects and location and response.status in _REDIRECTS):
                    chunks = _chunks(response, limits.size, deadline)
                    yield Reply(url, response.status, response.headers, chunks)
                    return
                with _errors(deadline):
                    # Servers put raw UTF-8 in this header, and http.client reads it as Latin-1.
                    url = urljoin(url, location.encode("latin-1").decode(errors="replace"))
        raise Unreadable(PageStatus.REDIRECT_LOOP)

    def download(
        self,
        url: str,
        into: BinaryIO,
        limits: Limits,
        progress: Callable[[int], None] | None = None,
    ) -> None:
        """Stream a file of any kind to `into`, telling `progress` the bytes written so far."""
        with self.get(url, limits) as reply:
            reply.raise_for_status()
            written = 0
            for chunk in reply.chunks:
                written += into.write(chunk)
                if progress:
                    progress(written)

    def _headers(self) -> dict[str, str]:
        # The form that Wikimedia asks for: name/version (contact) library/version.
        contact = " ".join(self.contact.split()).encode("ascii", "backslashreplace").decode()
        agent = "FactcheckDesk/0.1" + (f" ({contact})" if contact else "")
        return {
            "User-Agent": f"{agent} urllib3/{urllib3.__version__}",  # type: ignore[attr-defined]
            "Accept": "*/*",
            "Accept-Encoding": "gzip, deflate, br",
            "Connection": "close",
        }

    def _request(
        self, url: Url, headers: Mapping[str, str], deadline: float, cleanup: ExitStack
    ) -> urllib3.BaseHTTPResponse:
        host, port = endpoint(url)
        if not (proxy := proxy_for(url)):
            sock = _connect(self._permitted(host, port), port, deadline)
        else:
            self._check_name(host, port)
            if proxy.scheme in SOCKS:  # which then has no part in the request
                sock, proxy = through_socks(proxy, url, deadline - time.monotonic()), None
            else:
                sock = _connect(_resolve(*endpoint(proxy)), endpoint(proxy)[1], deadline)
        cleanup.enter_context(sock)
        sock.settimeout(_SILENCE_SECONDS)
        # TLS takes the socket over, so the timer needs its own handle on the connection.
        handle = cleanup.enter_context(sock.dup())
        timer = threading.Timer(deadline - time.monotonic(), _hang_up, [handle])
        timer.daemon = True
        timer.start()
        cleanup.callback(timer.cancel)
        target = url.request_uri
        if proxy and proxy.scheme == "https":
            sock = cleanup.enter_context(_secured(sock, endpoint(proxy)[0]))
        if proxy and url.scheme == "https":
            open_tunnel(sock, proxy, url)
        elif proxy:
            target, headers = f"http://{url.netloc}{target}", {**headers, **proxy_login(proxy)}
        if url.scheme == "https":
            sock = cleanup.enter_context(_secured(sock, host))
        connection = HTTPConnection(host, port, timeout=_SILENCE_SECONDS)
        connection.sock = sock
        headers = {"Host": url.netloc or "", **headers}
        connection.request("GET", target, headers=headers, preload_content=False)
        response = connection.getresponse()
        cleanup.callback(response.close)
        if proxy and response.status == 407:
            raise ConnectionError("The proxy asks for a login.")
        return response

    def _permitted(self, host: str, port: int) -> list[str]:
        addresses = _resolve(host, port)
        if not all(is_permitted(address, self.allowed) for address in addresses):
            raise Unreadable(PageStatus.PRIVATE_ADDRESS)
        return addresses

    def _check_name(self, host: str, port: int) -> None:
        """A machine behind a proxy often cannot look up outside names, and goes by their ending."""
        try:
            self._permitted(host, port)
        except socket.gaierror:
            if self.allowed != ANY_NETWORK and not has_public_name(host):
                raise Unreadable(PageStatus.PRIVATE_ADDRESS) from None


def _resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def _connect(addresses: Sequence[str], port: int, deadline: float) -> socket.socket:
    for address in addresses:
        if (left := deadline - time.monotonic()) > 0:
            with suppress(OSError):
                return socket.create_connection((address, port), min(left, _CONNECT_SECONDS))
    raise ConnectionError


def _secured(sock: socket.socket, host: str) -> socket.socket:
    if isinstance(sock, ssl.SSLSocket):  # a tunnel through an https proxy; `ssl` cannot nest
        return cast(socket.socket, SSLTransport(sock, _tls(), host.rstrip(".")))
    return _tls().wrap_socket(sock, server_hostname=host.rstrip("."))


def _parse(url: str) -> Url:
    parts = parse_url(url)
    if parts.scheme not in ("http", "https") or not parts.host:
        raise Unreadable(PageStatus.BAD_URL)
    return parts


def _chunks(response: urllib3.BaseHTTPResponse, size: int, deadline: float) -> Iterator[bytes]:
    if (response.length_remaining or 0) > size:
        raise Unreadable(PageStatus.TOO_LARGE)
    with _errors(deadline):
        # urllib3 decompresses no more than it is asked for, so a bomb costs one chunk at a time.
        for chunk in response.stream(_CHUNK, decode_content=True):
            size -= len(chunk)
            if size < 0:
                raise Unreadable(PageStatus.TOO_LARGE)
            yield chunk
    if time.monotonic() >= deadline:  # a body of unstated length seems whole when it is cut off
        raise Unreadable(PageStatus.TIMED_OUT)


@contextmanager
def _errors(deadline: float) -> Iterator[None]:
    try:
        yield
    except (OSError, HTTPError, HTTPException, ValueError) as error:
        if time.monotonic() >= deadline:
            status = PageStatus.TIMED_OUT
        elif isinstance(error, DecodeError):
            status = PageStatus.UNREADABLE
        elif isinstance(error, LocationParseError | ValueError) and not isinstance(error, OSError):
            status = PageStatus.BAD_URL
        else:
            status = PageStatus.UNREACHABLE
        # The cause may quote the URL, and with it a claim or a key, so it stays out of tracebacks.
        raise Unreadable(status) from None


def _hang_up(sock: socket.socket) -> None:
    with suppress(OSError):
        sock.shutdown(socket.SHUT_RDWR)


@cache
def _tls() -> ssl.SSLContext:
    """One context for the process: loading the certificates costs more than reading a page."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
