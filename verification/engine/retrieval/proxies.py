"""Going out through the proxy that HTTP_PROXY, HTTPS_PROXY and NO_PROXY name."""

import socket
from contextlib import closing, suppress
from http.client import HTTPResponse
from ipaddress import ip_address, ip_network
from urllib.parse import unquote
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

from python_socks import ProxyError, ProxyType
from python_socks.sync import Proxy
from urllib3 import make_headers
from urllib3.util import Url, parse_url

SOCKS = {
    **dict.fromkeys(("socks4", "socks4a"), ProxyType.SOCKS4),
    **dict.fromkeys(("socks5", "socks5h"), ProxyType.SOCKS5),
}
_PORTS = {"http": 80, "https": 443, **dict.fromkeys(SOCKS, 1080)}


def proxy_for(url: Url) -> Url | None:
    """Raises ConnectionError for a proxy that cannot be used, rather than go round it."""
    named = getproxies_environment()
    address = named.get(url.scheme or "") or named.get("all")
    if not address or proxy_bypass_environment(url.netloc, named):
        return None
    for entry in named.get("no", "").split(","):
        with suppress(ValueError):  # the standard library knows names here, but not networks
            if ip_address(endpoint(url)[0]) in ip_network(entry.strip(), strict=False):
                return None
    proxy = parse_url(address if "://" in address else f"http://{address}")
    if proxy.scheme not in _PORTS or not proxy.host:
        raise ConnectionError("The proxy is of an unknown kind.")
    return proxy


def endpoint(url: Url) -> tuple[str, int]:
    """The host and the port of a site or a proxy."""
    return (url.host or "").strip("[]"), url.port or _PORTS[url.scheme or ""]


def through_socks(proxy: Url, url: Url, seconds: float) -> socket.socket:
    """A socket that is joined to the site. The proxy looks its name up."""
    user, _, password = map(unquote, (proxy.auth or "").partition(":"))
    client = Proxy(SOCKS[proxy.scheme or ""], *endpoint(proxy), user, password, rdns=True)
    try:
        return client.connect(*endpoint(url), timeout=seconds)
    except ProxyError as error:
        raise ConnectionError("The proxy refused.") from error


def proxy_login(proxy: Url) -> dict[str, str]:
    if not proxy.auth:
        return {}
    return make_headers(proxy_basic_auth=unquote(proxy.auth), proxy_basic_auth_encoding="utf-8")


def open_tunnel(sock: socket.socket, proxy: Url, url: Url) -> None:
    """Have the proxy join the socket to an https site."""
    target = f"{url.host}:{url.port or 443}"
    headers = "".join(f"{name}: {value}\r\n" for name, value in proxy_login(proxy).items())
    sock.sendall(f"CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n{headers}\r\n".encode("ascii"))
    with closing(HTTPResponse(sock, method="CONNECT")) as response:
        response.begin()
        if response.status != 200:
            raise ConnectionError("The proxy refused.")
