"""The parts of the web that can be rated: a site, a subdomain, or a section of either."""

from urllib.parse import unquote, urlsplit

from verification.engine.retrieval.urls import host_of, site_of, unwrap

MAX_DEPTH = 3  # folders in a section's address


def sections_of(url: str) -> list[str]:
    """All that a page or a bare address lies in, from the narrowest to its registered domain."""
    url = unwrap(url if "://" in url else f"https://{url}")
    if not (host := host_of(url)):
        return []
    site = site_of(host)
    host = host if host == site else host.removeprefix("www.")
    folders = [
        name for name in unquote(urlsplit(url).path).lower().split("/") if name.isprintable()
    ]
    folders = [*filter(None, folders)][:MAX_DEPTH]
    labels = host.split(".")
    return [
        *("/".join([host, *folders[:depth]]) for depth in range(len(folders), 0, -1)),
        *(".".join(labels[start:]) for start in range(host.count(".") - site.count(".") + 1)),
    ]
