"""URLs as people paste them, and the site that stands behind one."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import parse_qs, unquote, urlsplit, urlunsplit

if TYPE_CHECKING:
    from tldextract import TLDExtract

# Chat programs and right-to-left editors wrap a copied link in invisible direction marks.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_ENCLOSING = {"<": ">", '"': '"', "'": "'", "“": "”", "«": "»", "(": ")", "[": "]"}
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://", re.I)
_TRACKING = re.compile(
    r"(utm_\w+|fbclid|gclid|gclsrc|dclid|gbraid|wbraid|msclkid|yclid|twclid|ttclid|igshid|igsh"
    r"|mibextid|mc_cid|mc_eid|_ga|_gl|_hsenc|_hsmi|mkt_tok|ref_src|ref_url|ocid|cmpid|smid|srsltid"
    r"|at_(medium|campaign|custom\d|link_\w+)|ns_(mchannel|source|campaign))(=|$)",
    re.I,
)
_WRAPPER = re.compile(
    r"https?://(?:"
    r"(?:web\.|wayback\.)?archive\.org/web/[^/]+/"
    r"|archive\.(?:today|ph|is|li|vn|md|fo)/(?:newest|oldest|o/\w+|[\d.-]{4,})/"
    r"|[^/]+\.(?:cdn\.ampproject\.org|bing-amp\.com)/[a-z]+/(?:s/)?"
    r"|(?:www\.)?google\.[a-z]{2,3}(?:\.[a-z]{2})?/amp/(?:s/)?"
    r")(?:https?:/+)?(?P<original>[^/]+\..+)",
    re.I,
)
_REDIRECTOR = re.compile(
    r"https?://((www\.)?google\.[a-z]{2,3}(\.[a-z]{2})?/url|lm?\.facebook\.com/l\.php)\?", re.I
)
_BEHIND_LOGIN = frozenset(
    "facebook.com fb.com fb.watch instagram.com threads.net threads.com twitter.com x.com "  # noqa: SIM905
    "tiktok.com linkedin.com snapchat.com whatsapp.com".split()
)
_SOCIAL = _BEHIND_LOGIN | frozenset(
    "youtube.com youtu.be reddit.com t.me telegram.me vk.com ok.ru pinterest.com tumblr.com t.co "  # noqa: SIM905
    "bsky.app mastodon.social truthsocial.com gab.com weibo.com quora.com rumble.com".split()
)


def as_url(typed: str) -> str | None:
    """The URL that someone meant, or None if they typed something else, such as a claim."""
    text = _INVISIBLE.sub("", typed).strip()
    if text and _ENCLOSING.get(text[0]) == text[-1]:
        text = text[1:-1].strip()
    if not text or re.search(r"[\s\x00-\x1f\ud800-\udfff]", text):
        return None
    if _SCHEME.match(text):
        return clean_url(text)
    url = "https://" + text.removeprefix("//")
    host = host_of(url)
    if "@" in url.split("/")[2] or not host:
        return None
    parts = _suffixes()(host)
    if parts.ipv4 or parts.ipv6 or host == "localhost":
        return clean_url(url.replace("https", "http", 1))
    return clean_url(url) if parts.domain and parts.suffix else None


def is_web_url(url: str) -> bool:
    """Whether this is an http or https address with a host, and so safe to show as a link."""
    return url.lower().startswith(("http://", "https://")) and bool(host_of(url))


def clean_url(url: str) -> str:
    """The same address without its fragment, tracking parameters or click-counting detour."""
    url = url.strip()
    with suppress(ValueError):
        while _REDIRECTOR.match(url):
            fields = parse_qs(urlsplit(url).query)
            targets = [t for key in ("url", "q", "u") for t in fields.get(key, ())]
            if not (target := next(filter(_SCHEME.match, targets), None)):
                break
            url = target
        parts = urlsplit(url)
        user, at, host = parts.netloc.rpartition("@")
        query = "&".join(f for f in parts.query.split("&") if f and not _TRACKING.match(f))
        return urlunsplit((parts.scheme, user + at + host.lower(), parts.path, query, ""))
    return url


def unwrap(url: str) -> str:
    """The page of which an archive or AMP-cache link shows a copy."""
    while wrapped := _WRAPPER.match(url):
        url = "https://" + wrapped["original"]
    return url


@lru_cache(maxsize=1024)
def page_key(url: str) -> str:
    """Equal for two spellings of one page's address."""
    address = _SCHEME.sub("", clean_url(unwrap(clean_url(url))), count=1)
    return unquote(address.removeprefix("www.")).rstrip("/")


def host_of(url: str) -> str:
    """The host in its ASCII spelling; empty if there is none."""
    try:
        return (urlsplit(url).hostname or "").rstrip(".").encode("idna").decode()
    except ValueError:
        return ""


@lru_cache(maxsize=4096)
def site_of(url: str) -> str:
    """The registered domain behind a URL or a bare host name. An IP address is its own site."""
    url = url.strip()
    host = host_of(unwrap(url if _SCHEME.match(url) else f"https://{url}"))
    parts = _suffixes()(host)
    if parts.suffix or parts.ipv4:
        return parts.top_domain_under_public_suffix or host
    return host if ":" in host else ".".join(host.split(".")[-2:])  # the list's default rule


def has_public_name(host: str) -> bool:
    """Whether a host's name ends as names on the internet do, unlike `wiki` or `files.internal`."""
    return bool(_suffixes()(host).top_domain_under_public_suffix)


def is_social(url: str) -> bool:
    """Whether anyone can post there, so that it shows where a claim spread and no more."""
    return site_of(url) in _SOCIAL


def needs_login(url: str) -> bool:
    """Whether the link leads to a network that shows its posts only to its members."""
    return site_of(host_of(url)) in _BEHIND_LOGIN


def is_opaque(url: str) -> bool:
    """Whether this is a Google News link, a token that only a browser can turn into an address."""
    return host_of(url) == "news.google.com"


@cache
def _suffixes() -> "TLDExtract":
    from tldextract import TLDExtract

    # The private part of the list makes two blogs on one host two sites.
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
